"""What a game adds to an encounter, and what the shared steps can ask of it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic

from msgspec.structs import replace

from rules.common import order
from rules.common.board import Card, Pool
from rules.common.events import Event
from rules.common.intents import Intent, Join, Post
from rules.common.lines import Line
from rules.common.menu import Option
from rules.common.play import Play
from rules.common.requests import Roller
from rules.common.state import C, Scene, Settings, State, Viewer
from rules.common.summary import Gist
from rules.common.wording import Reader
from rules.fields import Choice
from rules.problems import Refusal


class Fights(ABC, Generic[C]):
    """A game's own part of an encounter. `rules.engine` runs the part that all games share around it."""

    combatant: type[C]
    intents: tuple[type[Intent], ...]
    events: tuple[type[Event], ...]
    # The names of the settings that matter in this game.
    settings: tuple[str, ...]
    has_turns = True
    gm_title = "GM"
    # The pools that anyone may have, with their labels, and those whose maximum the GM can move, with its least.
    pool_names: Mapping[str, str] = {}
    maximums: Mapping[str, int] = {}
    # The ids of the amounts that a card shows as a chip, and only while there is some.
    chip_amounts: tuple[str, ...] = ()

    @abstractmethod
    def enter(self, play: Play[C], join: Join) -> C:
        """The combatant for a joining sheet. `place_of(join)` gives the fields that all games share."""

    @abstractmethod
    def refit(self, play: Play[C], one: C, earlier: Any) -> None:
        """`one.sheet` now names another sheet than `earlier`. It keeps its wounds, and an NPC may be in a fight."""

    @abstractmethod
    def act(self, play: Play[C], intent: Intent) -> None:
        """Carry out one of the game's own intents, or EndTurn. Every refusal comes before any roll."""

    @abstractmethod
    def options(self, scene: Scene[C], one: C, viewer: Viewer) -> list[Option]: ...

    @abstractmethod
    def card(self, scene: Scene[C], one: C, viewer: Viewer) -> Card:
        """Built from what this viewer may know, and nothing else."""

    @abstractmethod
    def word(self, event: Event, reader: Reader) -> Line | None:
        """One of the game's own events. This never runs a rule, so that a fix cannot change an old fight."""

    @abstractmethod
    def pools(self, scene: Scene[C], one: C) -> Sequence[Pool]:
        """Every number that the GM can adjust."""

    @abstractmethod
    def set_pool(self, play: Play[C], one: C, pool: str, value: int) -> None:
        """The pool exists and the value is in range."""

    def gist(self, event: Event, reader: Reader) -> Gist | None:
        """The short words for one of the game's own events. With none, a summary has the text of its full line."""
        return None

    def hp_of(self, scene: Scene[C], one: C) -> Pool:
        """In a game without HP, it has no value."""
        return next((pool for pool in self.pools(scene, one) if pool.id == "hp"), Pool("hp", "HP"))

    def with_maximum(self, sheet: Any, pool: str, maximum: int) -> Any:
        """An NPC's sheet with another maximum for one of `maximums`. By default the sheet has a field of that name."""
        return replace(sheet, **{pool: maximum})

    def set_cooldowns(self, play: Play[C], one: C, cooling: Sequence[str], reason: str) -> None:
        raise Refusal("This game has no cooldowns.", "cooldown")

    def stat_rolls(self, scene: Scene[C], one: C) -> Mapping[str, str]:
        """What a free roll offers first: each of its own stats by name, in dice notation."""
        return {}

    def usual_roll(self, settings: Settings) -> str:
        """What a free roll offers to someone with no stats."""
        return "d20"

    def elements(self) -> Sequence[Choice]:
        """Those that an improvised attack can carry."""
        return ()

    def conditions(self, scene: Scene[C]) -> Sequence[Choice]:
        """The conditions that the GM can give or end."""
        return ()

    def set_condition(self, play: Play[C], one: C, condition: str, turns: int) -> None:
        raise Refusal("This game has no conditions.", "condition")

    def carry_over(self, scene: Scene[C], one: C, earlier: C, cooldowns: bool) -> Sequence[Intent]:
        """The GM's steps that give a newcomer what it had as `earlier`, in another encounter, apart from its pools."""
        return ()

    def gm_options(self, scene: Scene[C]) -> list[Option]:
        """The game's own steps that have no actor."""
        return []

    def waiting_on(self, state: State[C]) -> list[C]:
        """Those whose turn or post is next, and those who have been asked to roll."""
        return [one for one in state.present() if self.is_waited_on(state, one)]

    def is_waited_on(self, state: State[C], one: C) -> bool:
        return order.is_waited_on(state, one) or one.called or self.owes_a_roll(one)

    def owes_a_roll(self, one: C) -> bool:
        return isinstance(one, Roller) and one.asked is not None

    def answer_for(self, scene: Scene[C], one: C) -> Intent | None:
        """The plainest answer to the roll that it owes, for when its time runs out."""
        return None

    def waits_on_gm(self, state: State[C]) -> bool:
        """Whether something needs the GM's own answer, apart from the turns of the GM's combatants."""
        return False

    def after_step(self, play: Play[C]) -> None:
        """A step's own effects are done, or those of one of a trigger's steps."""

    def on_join(self, play: Play[C], one: C) -> None:
        """It has joined the encounter, and stands on its side."""

    def on_start(self, play: Play[C]) -> None:
        """A fight has begun."""

    def on_end(self, play: Play[C]) -> None:
        """The fight has ended."""

    def on_leave(self, play: Play[C], one: C) -> None:
        """It has left the encounter."""

    def on_post(self, play: Play[C], one: C, post: Post) -> None:
        """It has made a plain post, in character."""


def place_of(join: Join) -> dict[str, Any]:
    return {
        name: getattr(join, name) for name in ("id", "name", "side", "sheet", "npc", "hidden", "extra_hp", "summoner")
    }
