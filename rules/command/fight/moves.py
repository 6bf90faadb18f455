"""Basic actions, commands and provisions in one shape, so that one piece of code plays them all."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from rules.command import style_language as words
from rules.command.behaviour import Behaviour, HighOrLow, behaviour_of, deals_damage
from rules.command.commands import (
    AnyProperty,
    Command,
    Damaging,
    Empowering,
    Essential,
    Healing,
    Hindering,
    Lingering,
    Overcharged,
)
from rules.command.editions import Edition
from rules.command.fight.state import Kind
from rules.command.prices import modes
from rules.command.style_language import AddedProperty, Moment, Rule
from rules.command.terms import ROLL_KINDS, Element, Stat
from rules.names import key

PHOENIX_DOWN, TENT = "phoenix-down", "tent"


@dataclass(frozen=True, eq=False, slots=True)
class Source:
    """A style rule and where it lives. `borne` is the condition that carries it, and `owner` that one's maker."""

    key: str
    name: str
    rule: Rule
    owner: str = ""
    borne: str = ""


Sources = Mapping[Moment, tuple[Source, ...]]


def by_moment(sources: Iterable[Source]) -> Sources:
    grouped: dict[Moment, tuple[Source, ...]] = {}
    for source in sources:
        grouped[source.rule.when] = (*grouped.get(source.rule.when, ()), source)
    return grouped


def sources_of(rules: Iterable[Rule], prefix: str, name: str) -> list[Source]:
    return [Source(f"{prefix}.{place}", rule.name or name, rule) for place, rule in enumerate(rules)]


@dataclass(frozen=True, eq=False, slots=True)
class Move:
    """A Versatile command is two of these."""

    kind: Kind
    name: str
    # The command that it plays, with only this mode's properties.
    command: Command
    behaviour: Behaviour
    stat: Stat | None
    element: Element | None
    # CP for a command, IP for a provision.
    cost: int
    # What it counts as, and the kinds of roll that it makes, the primary one first.
    action_kinds: tuple[str, ...]
    rolls: tuple[str, ...]
    # Whether it does something for the allies that it names.
    helps: bool
    only_heals: bool
    mode: int = 1
    generic: str = ""
    # The type of a property that a style added.
    added: AddedProperty | None = None
    rules: Sources = field(default_factory=dict)
    # What style rules have made of it: its dice's steps up in size and whose they are, which die each part takes in
    # place of the HR and of the LR, whether its attack can be dodged, and whether that passes Guard by.
    die_steps: int = 0
    dice_of: Stat | None = None
    takes: tuple[HighOrLow, HighOrLow] = ("HR", "LR")
    dodgeable: bool = True
    pierces: bool = False

    @property
    def topic(self) -> str:
        """Where the rules reference explains it."""
        if self.kind == "basic":
            return self.behaviour.action or ""
        return self.generic or ("provisions" if self.kind == "provision" else "")

    def fits(self, test: words.MoveTest) -> bool:
        """Before the if's negation."""
        match test:
            case words.ActionIs():
                return not set(test.actions).isdisjoint(self.action_kinds)
            case words.NameIs():
                return key(self.name) == key(test.name)
            case words.StatIs():
                return self.stat in test.stats
            case words.ElementIs():
                return self.element in test.elements
            case words.Elemental():
                return self.element is not None
            case words.PropertyIs():
                return self.kind != "basic" and test.property in self.behaviour.types


def move_of(kind: Kind, command: Command, cost: int, edition: Edition) -> Move:
    behaviour = behaviour_of(command.properties, edition)
    action = behaviour.action or ""
    rolls = {
        "essential": "damage" if deals_damage(behaviour.action, edition) else action,
        "damaging": "damage",
        "healing": "healing",
        "hindering": "inflict",
    }
    made = tuple(dict.fromkeys(rolls[each.type] for each in command.properties if each.type in rolls))
    return Move(
        kind=kind,
        name=command.name,
        command=command,
        behaviour=behaviour,
        stat=command.stat if behaviour.rolls and kind != "provision" else None,
        element=command.element if behaviour.damage else None,
        cost=cost,
        action_kinds=tuple(
            filter(None, (action, "" if kind == "basic" else kind, "attack" if behaviour.attacks else ""))
        ),
        rolls=made,
        # Quickening is the user's own in a command, but a provision can be handed to an ally.
        helps=kind != "basic" and (behaviour.helps or (kind == "provision" and behaviour.quickening)),
        only_heals=made == ("healing",) and not (behaviour.empowers or behaviour.quickening or behaviour.grants),
    )


def moves_of(kind: Kind, command: Command, cost: int, edition: Edition, prefix: str) -> tuple[Move, ...]:
    """One for each mode. `prefix` starts the keys of its Stylish rules."""
    made = []
    for mode, properties in enumerate(modes(command), 1):
        move = move_of(kind, playing_only(command, properties), cost, edition)
        rules = by_moment(sources_of(move.behaviour.rules, f"{prefix}.{mode}", command.name))
        made.append(replace(move, mode=mode, rules=rules))
    return tuple(made)


@lru_cache(maxsize=1024)
def bare_attack(kind: Kind, name: str, edition: Edition) -> Move:
    """An attack of which only the name is known."""
    return move_of(kind, Command(name=name, properties=(Damaging(),)), 0, edition)


def playing_only(command: Command, properties: tuple[AnyProperty, ...]) -> Command:
    """The command with these properties in place of its own, and without its flavour."""
    return Command(name=command.name, stat=command.stat, element=command.element, properties=properties)


@lru_cache(maxsize=1024)
def with_property(move: Move, rule: Rule, edition: Edition) -> Move:
    """With the property that a style's rule adds. Without a condition, an Empowering or Hindering one names a roll."""
    roll = next((each for each in ROLL_KINDS if each == rule.roll and not rule.condition), None)
    added: dict[str, AnyProperty] = {
        "damaging": Damaging(),
        "healing": Healing(),
        "overcharged": Overcharged(),
        "lingering": Lingering(),
        "empowering": Empowering(rule.condition, roll),
        "hindering": Hindering(rule.condition, roll),
    }
    command = playing_only(move.command, (*move.command.properties, added[rule.property]))
    grown = move_of(move.kind, command, move.cost, edition)
    kept = {
        name: getattr(move, name) for name in ("mode", "rules", "die_steps", "dice_of", "takes", "dodgeable", "pierces")
    }
    return replace(grown, **kept, added=rule.property, element=move.element or grown.element)


@lru_cache(maxsize=1024)
def altered(move: Move, rule: Rule, amount: int) -> Move:
    """As one of the simpler effects that come before the dice leaves it."""
    changes: dict[str, dict[str, Any]] = {
        "discount": {"cost": max(0, move.cost - amount)},
        "larger_die": {"die_steps": move.die_steps + 1},
        "smaller_die": {"die_steps": move.die_steps - 1},
        "use_high": {"takes": ("HR", "HR")},
        "swap_dice": {"takes": move.takes[::-1]},
        "use_stat": {"dice_of": rule.stat},
        "unavoidable": {"dodgeable": False},
        "pierce": {"pierces": True},
    }
    return replace(move, **changes[rule.do])


@lru_cache(maxsize=1024)
def with_element(move: Move, element: Element | None) -> Move:
    return replace(move, element=element)


@lru_cache(maxsize=64)
def basic_moves(edition: Edition) -> dict[str, Move]:
    return {
        action: move_of("basic", Command(name=action.title(), stat=stat, properties=(Essential(action),)), 0, edition)
        for action, stat in edition.actions.items()
    }


@lru_cache(maxsize=64)
def generic_moves(edition: Edition) -> dict[str, tuple[Move, ...]]:
    made: dict[str, tuple[Move, ...]] = {}
    for place, (id, generic) in enumerate(edition.generics.items()):
        moves = moves_of("provision", generic.command or Command(name=generic.name), generic.ip, edition, f"g{place}")
        if generic.amount is not None:
            moves = tuple(replace(move, behaviour=move.behaviour.fixed_at(generic.amount)) for move in moves)
        if id in (PHOENIX_DOWN, TENT) and not generic.command:
            # They heal later, with the bonuses that their user has now.
            moves = tuple(replace(move, rolls=("healing",)) for move in moves)
        made[generic.name] = tuple(replace(move, generic=id, helps=move.helps or not generic.command) for move in moves)
    return made


@lru_cache(maxsize=1024)
def condition_rules(edition: Edition, id: str) -> Sources:
    """The rules of one of the edition's conditions. They have no owner but the bearer."""
    condition = edition.conditions[id]
    return by_moment(replace(source, borne=id) for source in sources_of(condition.rules, f"has:{id}", condition.name))
