"""What a game offers for playing by itself: standing orders, and a turn looked at before it comes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from importlib import import_module
from typing import Any, Generic

from msgspec.structs import replace

from rules.common.board import hp_band
from rules.common.intents import EndTurn, Intent
from rules.common.menu import Option
from rules.common.play import Play
from rules.common.state import C, Combatant, Scene, Settings, Viewer
from rules.dice import SeededDice
from rules.fields import Choice, Field
from rules.limits import Name
from rules.names import named
from rules.parsing import parse
from rules.problems import Refusal
from rules.storage import codec_of
from rules.system import Game

MOST_ORDERS = 20
# No turn that is played, planned or suggested has more steps than this.
MOST_STEPS = 24
AIMS = {"weakest": "the weakest enemy", "strongest": "the strongest enemy", "spread": "the enemy least under attack"}


class Order(Intent, frozen=True, cache_hash=True):
    """A standing order. It has an intent's shape, so that the menus which ask for steps can ask for it."""


class Aimed(Order, frozen=True):
    """`whom` is a key of AIMS, or a combatant's id. When that one cannot be attacked, the weakest will do."""

    whom: Name = "weakest"


Orders = Sequence[Order]


class FixedDice(SeededDice):
    """Throwaway dice that all fall lowest, or all highest."""

    def __init__(self, high: bool = False) -> None:
        super().__init__(0)
        self.high = high

    def roll(self, sides: int) -> int:
        return sides if self.high else 1


class Tactics(ABC, Generic[C]):
    """Nothing here changes a scene that it is given, but for `pencil`, or uses what the viewer may not know."""

    orders: tuple[type[Order], ...]

    def __init__(self, game: Game) -> None:
        self.game = game

    @abstractmethod
    def order_menu(self, scene: Scene[C], actor: str, viewer: Viewer) -> list[Option]:
        """One option for each order that it can be given."""

    @abstractmethod
    def word_order(self, scene: Scene[C], order: Order, viewer: Viewer) -> str: ...

    @abstractmethod
    def sensible_orders(self, scene: Scene[C], actor: str) -> Orders:
        """They depend on its sheet alone, so they can be kept for a whole fight."""

    @abstractmethod
    def next_step(self, scene: Scene[C], actor: str, orders: Orders, viewer: Viewer) -> Intent:
        """For one who is waited on: what the first order that applies calls for, or else EndTurn.

        Any step can end the turn by felling the actor, so ask who is waited on again after each.
        """

    def decider(self, play: Play[C], actor: str, orders: Orders, viewer: Viewer) -> Callable[[], Intent]:
        """`next_step` for each step of one long play. It may keep what only the GM or a trigger can change."""
        return partial(self.next_step, play.scene, actor, orders, viewer)

    @abstractmethod
    def unmodelled(self, scene: Scene[C], actor: str) -> list[str]:
        """What its sheet has that sensible orders never use, as sentences."""

    @abstractmethod
    def pencil(self, scene: Scene[C], intent: Intent, viewer: Viewer) -> None:
        """In place, use up what the step would use up, and leave its result open. It may raise a Refusal."""

    @abstractmethod
    def is_move(self, intent: Intent) -> bool:
        """Whether it is something to do within a turn, which a plan or a batch can hold."""

    def opening(self, scene: Scene[C], actor: str) -> Intent | None:
        """A step with no choice in it that has to come before any move but a reaction."""
        return None

    def is_reaction(self, scene: Scene[C], intent: Intent) -> bool:
        return False

    def prelude(self, scene: Scene[C], intent: Intent) -> Intent | None:
        """The opening, where this step has to wait for it."""
        first = self.opening(scene, intent.actor or "") if self.is_move(intent) else None
        return first if first and not self.is_reaction(scene, intent) else None

    def is_out(self, one: C) -> bool:
        """What automatic play must not do to a player's character."""
        return one.down

    def read_order(self, data: dict[str, Any], path: str = "") -> Order:
        kinds = {str(kind.__struct_config__.tag): kind for kind in self.orders}
        do = str(data.get("do", "")).strip().lower()
        if do not in kinds:
            raise Refusal(f"{self.game.name} has no order “{do[:40]}”. It has {', '.join(kinds)}.", path or "do")
        order: Order = parse({**data, "do": do}, kinds[do], path)
        if order.actor or order.targets:
            raise Refusal("An order takes no actor or targets. It names a combatant in `whom`.", path)
        return order

    def check_order(self, scene: Scene[C], actor: str, order: Order, viewer: Viewer) -> Order:
        """Whatever it names must be on its menu, and is then spelled as it is there."""
        option = next((each for each in self.order_menu(scene, actor, viewer) if each.intent.do == order.do), None)
        if option is None:
            raise Refusal(f"{scene.state.combatants[actor].name} has no use for a “{order.do}” order.", "do")
        for field in option.fields:
            if isinstance(typed := getattr(order, field.name), str):
                meant = named(typed, (choice.value for choice in field.choices))
                if meant is None:
                    raise Refusal(f"{option.label}: “{typed}” is not a choice for `{field.name}`.", field.name)
                order = replace(order, **{field.name: meant})
        return order

    def copy(self, scene: Scene[C]) -> Scene[C]:
        return codec_of(self.game.fights).copy(scene)

    def trial_copy(self, scene: Scene[C]) -> Scene[C]:
        """To pencil a step into. It has no triggers, since what they did to the actor would betray them."""
        trial = self.copy(scene)
        trial.state.triggers = []
        return trial

    def foresee(self, scene: Scene[C], actor: str, steps: Iterable[Intent], viewer: Viewer) -> Scene[C]:
        """A copy in which it is the actor's turn, with these steps pencilled in."""
        ahead = self.copy(scene)
        state, one = ahead.state, ahead.state.combatants[actor]
        state.up = one.side if state.settings.order == "sides" else one.id
        state.done = [id for id in state.done if id != actor]
        for intent in steps:
            if first := self.prelude(ahead, intent):
                self.pencil(ahead, first, viewer)
            self.pencil(ahead, intent, viewer)
        return ahead

    def options_ahead(self, scene: Scene[C], actor: str, steps: Iterable[Intent], viewer: Viewer) -> list[Option]:
        """The moves that could follow these steps: any reactions, then the rest as they will be after the opening."""
        ahead = self.foresee(scene, actor, steps, viewer)
        now = self.moves_of(ahead, actor, viewer)
        if first := self.opening(ahead, actor):
            now = [option for option in now if self.is_reaction(ahead, option.intent)]
            self.pencil(ahead, first, viewer)
            shown = {option.intent for option in now}
            now += [option for option in self.moves_of(ahead, actor, viewer) if option.intent not in shown]
        return now

    def moves_of(self, scene: Scene[C], actor: str, viewer: Viewer) -> list[Option]:
        options = self.game.fights.options(scene, scene.state.combatants[actor], viewer)
        return [option for option in options if self.is_move(option.intent)]

    def suggest(self, scene: Scene[C], actor: str, orders: Orders, viewer: Viewer) -> list[Intent]:
        """The moves that these orders would make of its turn, as far as can be told without dice."""
        ahead, steps = self.foresee(scene, actor, (), viewer), []
        for _ in range(MOST_STEPS):
            intent = self.next_step(ahead, actor, orders, viewer)
            if isinstance(intent, EndTurn):
                break
            self.pencil(ahead, intent, viewer)
            steps.append(intent)
        return list(filter(self.is_move, steps))


@lru_cache(maxsize=64)
def tactics_of(game: Game) -> Tactics[Any] | None:
    """None for a game without turns."""
    if not game.fights.has_turns:
        return None
    tactics: Tactics[Any] = import_module(f"rules.{game.family}.tactics").TACTICS(game)
    return tactics


def apparent_hp(one: Combatant, hp: int, maximum: int, settings: Settings, viewer: Viewer) -> int:
    """For ranking targets: its HP where the viewer knows that, or else how full its bar looks."""
    return hp if viewer.knows_hp(one, settings) else bar_fill(one, hp, maximum, settings)


def bar_fill(one: Combatant, hp: int, maximum: int, settings: Settings) -> int:
    """How full its bar looks to one who does not know its HP."""
    band = hp_band(one, hp, maximum, settings)
    return (band.fill or 0) if band else 100


def ask_whom(scene: Scene[Any], one: Combatant, aims: Iterable[str], viewer: Viewer) -> Field:
    foes = (each for each in scene.state.present() if each.side != one.side and viewer.sees(each))
    whom = (*(Choice(aim, AIMS[aim].capitalize()) for aim in aims), *(Choice(each.id, each.name) for each in foes))
    return Field("whom", "Whom", "one", "weakest", whom)


def name_in(scene: Scene[Any], id: str, viewer: Viewer) -> str:
    """One who is hidden reads the same as one who was never there."""
    one = scene.state.combatants.get(id)
    return one.name if one and not one.left and viewer.sees(one) else "someone who is not here"


def word_whom(scene: Scene[Any], whom: str, viewer: Viewer) -> str:
    return AIMS.get(whom) or f"{name_in(scene, whom, viewer)} (or else {AIMS['weakest']})"
