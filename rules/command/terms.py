"""The Command System's stats, dice, elements and actions."""

from typing import Literal, get_args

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
COOLDOWN_DIE = 6
STAT_NAMES: dict[Stat, str] = {"str": "Strength", "mag": "Magic", "def": "Defense", "agl": "Agility"}
# The most that the static modifiers to a roll add up to.
STATIC_CAP = 10
