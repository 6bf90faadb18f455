"""The Command System's stats, dice, elements and conditions."""

from typing import Literal, get_args

from msgspec import Struct

Stat = Literal["str", "mag", "def", "agl"]
Element = Literal[
    "fire", "ice", "thunder", "wind", "water", "earth", "light", "dark", "poison", "gravity", "time", "psychic"
]
Action = Literal["strike", "breach", "charge", "cleanse", "guard", "cover", "dodge", "raid", "counterattack"]
# The kinds of roll that a bonus or a penalty can name.
RollKind = Literal["damage", "healing", "dodge", "guard", "cover", "inflict", "cooldown", "charge", "cleanse"]

STATS: tuple[Stat, ...] = get_args(Stat)
ELEMENTS: tuple[Element, ...] = get_args(Element)
ROLL_KINDS: tuple[RollKind, ...] = get_args(RollKind)
DIE_SIZES = (4, 6, 8, 10, 12, 14)
STAT_NAMES: dict[Stat, str] = {"str": "Strength", "mag": "Magic", "def": "Defense", "agl": "Agility"}
# The most that the static modifiers to a roll add up to.
STATIC_CAP = 10


class Condition(Struct, frozen=True):
    name: str
    positive: bool
    # The stat whose die it grows or shrinks.
    stat: Stat | None = None


CONDITIONS = {
    "dot": Condition("Damage over time", False),
    "weaken": Condition("Weaken", False),
    "berserk": Condition("Berserk", False),
    "panic": Condition("Panic", False),
    "dispel": Condition("Dispel", False, "mag"),
    "slow": Condition("Slow", False, "agl"),
    "stun": Condition("Stun", False, "str"),
    "sunder": Condition("Sunder", False, "def"),
    "silence": Condition("Silence", False),
    "zombie": Condition("Zombie", False),
    "regen": Condition("Regen", True),
    "haste": Condition("Haste", True, "agl"),
    "combo": Condition("Combo+", True, "str"),
    "protect": Condition("Protect", True, "def"),
    "dualcast": Condition("Dualcast", True, "mag"),
    "mine": Condition("Mine", True),
    "cleave": Condition("Cleave", True),
    "recoil": Condition("Recoil", True),
    "shell": Condition("Shell", True),
    "chant": Condition("Chant", True),
}
NEGATIVE = tuple(id for id, condition in CONDITIONS.items() if not condition.positive)
POSITIVE = tuple(id for id, condition in CONDITIONS.items() if condition.positive)
