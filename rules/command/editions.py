"""The editions of the Command System. Each is derived from the one before, so a new one cannot alter an old one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from rules.command.conditions import STANDARD, Conditions
from rules.command.prices import RULEBOOK, Prices
from rules.command.provisions import GENERIC, Generic
from rules.command.style_language import Rule
from rules.command.terms import Action, Stat

# A threshold that every roll meets.
ALWAYS = -1_000
# What each Mark of Mastery stands for.
MARKS = {
    "connections": "Ties to friends and foes, wherever you go",
    "darkness": "Strength found by giving in to your worse self",
    "establishment": "An organisation that you are building",
    "fame": "A reputation that arrives before you do",
    "followers": "People who have taken up your cause",
    "grudge": "A long feud with one rival",
    "light": "Goodness that has been tested and held",
    "lore": "Wide learning on a subject",
    "expertise": "Command of one field",
    "travels": "Knowing your way from world to world",
    "ultimate-weapon": "A weapon with its own part in your story",
}


@dataclass(frozen=True)
class Thresholds:
    inflict: int
    cleanse: int


# For a condition that its target is neither weak to nor resists.
ORDINARY = Thresholds(inflict=4, cleanse=4)


def needs(threshold: int) -> str:
    return "on any roll" if threshold == ALWAYS else f"on {threshold} or more"


def shown(label: str) -> dict[str, str]:
    """Marks a field that the comparison of editions lists under this label."""
    return {"label": label}


@dataclass(frozen=True)
class HomebrewProperty:
    """Its rules run as a Stylish property's do. Its price is among the edition's."""

    name: str
    text: str
    rules: tuple[Rule, ...]


@dataclass(frozen=True, eq=False)
class Edition:
    id: str
    name: str
    actions: Mapping[Action, Stat] = field(metadata=shown("Basic actions"))
    # What cannot answer a Raid.
    raid_evades: frozenset[Action] = field(metadata=shown("A Raid cannot be answered by"))
    breach: Literal["none", "wears_guard", "boosts_next_attack"] = field(metadata=shown("Breach"))
    guard_strips: bool = field(metadata=shown("Guard strips an attack's element and conditions"))
    covers_harmless_attacks: bool = field(metadata=shown("Cover can take an attack that deals no damage"))
    weak: Thresholds = field(metadata=shown("Weak to a condition"))
    resistant: Thresholds = field(metadata=shown("Resists a condition"))
    essential_varies: bool = field(metadata=shown("An Essential may take the Low Roll or an element"))
    mirage_slots: int = field(metadata=shown("Mirage Extra Deck slots"))
    invokes_marks: bool = field(metadata=shown("Marks can be invoked"))
    free_affinity: bool = field(metadata=shown("A free pair of element affinities"))
    provision_die_advancement: bool = field(metadata=shown("An advancement for d8 provisions"))
    styles_add_properties: bool = field(metadata=shown("A style may add a property to commands"))
    rolls_may_repeat_effect: bool = field(
        metadata=shown("Both rolls may do the same kind of thing, damage and healing aside")
    )
    provisions: tuple[str, ...] = field(metadata=shown("Generic provisions"))
    marks: tuple[str, ...] = field(metadata=shown("Marks of Mastery"))
    conditions: Conditions
    # The editions agree on the rest, which only house rules change.
    hp: int = field(default=30, metadata=shown("Starting HP"))
    ip: int = field(default=10, metadata=shown("Starting IP"))
    posts_per_advancement: int = field(default=20, metadata=shown("Posts for each advancement"))
    affinity: int = field(default=4, metadata=shown("Damage that a weakness adds, and a resistance takes off"))
    cooldown_die: int = field(default=6, metadata=shown("Sides of the cooldown die"))
    modifier_cap: int = field(default=10, metadata=shown("The most that flat bonuses add to a roll"))
    prices: Prices = RULEBOOK
    # By kind.
    homebrew: Mapping[str, HomebrewProperty] = field(default_factory=dict)
    # What the ids in `provisions` and `marks` stand for.
    provision_records: Mapping[str, Generic] = field(default_factory=GENERIC.copy)
    mark_meanings: Mapping[str, str] = field(default_factory=MARKS.copy)

    @property
    def elements(self) -> tuple[str, ...]:
        return self.conditions.elements

    @cached_property
    def generics(self) -> dict[str, Generic]:
        """Its generic provisions, by id."""
        return {id: self.provision_records[id] for id in self.provisions}

    def actions_on(self, stat: Stat) -> list[str]:
        """The names of the basic actions that roll it."""
        return [action.title() for action, own in self.actions.items() if own == stat]

    def term_id(self, text: str) -> str:
        return self.conditions.term_id(text)

    def term_name(self, id: str) -> str:
        """What an element or a condition is called. A custom condition is known by its name already."""
        return self.conditions.term_names.get(id, id)


def swap(names: tuple[str, ...], old: str, new: str) -> tuple[str, ...]:
    return tuple(new if name == old else name for name in names)


V1_0 = Edition(
    id="command-1.0",
    name="Command System 1.0",
    actions={
        "strike": "str",
        "raid": "str",
        "charge": "mag",
        "cleanse": "mag",
        "guard": "def",
        "cover": "def",
        "dodge": "agl",
        "counterattack": "agl",
    },
    raid_evades=frozenset({"dodge", "counterattack"}),
    breach="none",
    guard_strips=False,
    covers_harmless_attacks=False,
    weak=Thresholds(inflict=2, cleanse=6),
    resistant=Thresholds(inflict=6, cleanse=2),
    essential_varies=False,
    mirage_slots=0,
    invokes_marks=False,
    free_affinity=False,
    provision_die_advancement=False,
    styles_add_properties=False,
    rolls_may_repeat_effect=False,
    provisions=("potion", "hi-potion", "esuna", "ether", "mega-potion", "mega-ether", "elixir", "megalixir", "tent"),
    marks=(
        "connections",
        "darkness",
        "establishment",
        "fame",
        "followers",
        "grudge",
        "light",
        "lore",
        "travels",
        "ultimate-weapon",
    ),
    conditions=STANDARD,
)

V1_1 = replace(
    V1_0,
    id="command-1.1",
    name="Command System 1.1",
    actions={
        "strike": "str",
        "breach": "str",
        "charge": "mag",
        "cleanse": "mag",
        "guard": "def",
        "cover": "def",
        "dodge": "agl",
        "raid": "agl",
    },
    raid_evades=frozenset({"dodge", "cover"}),
    breach="wears_guard",
    essential_varies=True,
    marks=swap(V1_0.marks, "lore", "expertise"),
)

V1_2 = replace(V1_1, id="command-1.2", name="Command System 1.2", mirage_slots=3, invokes_marks=True)

V1_3 = replace(
    V1_2,
    id="command-1.3",
    name="Command System 1.3",
    raid_evades=frozenset({"dodge"}),
    breach="boosts_next_attack",
    guard_strips=True,
    covers_harmless_attacks=True,
    weak=Thresholds(inflict=ALWAYS, cleanse=8),
    resistant=Thresholds(inflict=8, cleanse=ALWAYS),
    free_affinity=True,
    provision_die_advancement=True,
    styles_add_properties=True,
)

V1_4 = replace(
    V1_3,
    id="command-1.4",
    name="Command System 1.4",
    mirage_slots=0,
    rolls_may_repeat_effect=True,
    provisions=(*swap(V1_3.provisions, "esuna", "remedy"), "phoenix-down"),
    conditions=V1_3.conditions.including(
        replace(STANDARD["berserk"], summary="At least one action each turn goes at {inflicter}."),
        replace(
            STANDARD["panic"],
            summary="At least one action each turn goes to something other than {inflicter}.",
            compels="look_elsewhere",
        ),
    ),
)

EDITIONS = (V1_4, V1_3, V1_2, V1_1, V1_0)
