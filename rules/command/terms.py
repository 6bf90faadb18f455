"""The Command System's stats, dice, elements and actions."""

from typing import Literal, get_args

from rules.limits import Name
from rules.names import NOT_A_WORD

Stat = Literal["str", "mag", "def", "agl"]
# An edition lists its elements, and a house may add to them.
Element = Name
Action = Literal["strike", "breach", "charge", "cleanse", "guard", "cover", "dodge", "raid", "counterattack"]
# The kinds of roll that a bonus or a penalty can name.
RollKind = Literal["damage", "healing", "dodge", "guard", "cover", "inflict", "cooldown", "charge", "cleanse"]

STATS: tuple[Stat, ...] = get_args(Stat)
ELEMENTS = ("fire", "ice", "thunder", "wind", "water", "earth", "light", "dark", "poison", "gravity", "time", "psychic")
ROLL_KINDS: tuple[RollKind, ...] = get_args(RollKind)
DIE_SIZES = (4, 6, 8, 10, 12, 14)
STAT_NAMES: dict[Stat, str] = {"str": "Strength", "mag": "Magic", "def": "Defense", "agl": "Agility"}


def id_for(name: str, separator: str = "-") -> str:
    """The id of something that a house names: its words, in lower case."""
    return separator.join(NOT_A_WORD.sub(" ", name).lower().split())


def element_id(text: str) -> str:
    """Its words keep their spaces, so that `title()` names any element with no edition at hand."""
    return text if text in ELEMENTS else id_for(text, " ") or text.strip()
