"""Stats, elements, conditions and Marks: from what people type to an id, and from an id to what they read."""

from collections.abc import Iterable

from rules.command.editions import EDITIONS
from rules.command.terms import CONDITIONS, ELEMENTS, STAT_NAMES, Stat
from rules.names import fold

TERM_NAMES = {element: element.title() for element in ELEMENTS} | {id: each.name for id, each in CONDITIONS.items()}
TERM_IDS = {fold(text): id for id, name in TERM_NAMES.items() for text in (id, name, f"{name} {id}")}
MARK_IDS = {fold(text): mark for edition in EDITIONS for mark in edition.marks for text in (mark, f"the {mark}")}


def term_id(text: str) -> str:
    """An element's or a standard condition's id. Any other text, such as a custom condition's name, is kept."""
    return text if text in TERM_NAMES else TERM_IDS.get(fold(text), text.strip())


def term_name(id: str) -> str:
    return TERM_NAMES.get(id, id)


def stat_label(stat: Stat) -> str:
    return f"{STAT_NAMES[stat]} ({stat.upper()})"


def dice_text(dice: Iterable[int]) -> str:
    return ", ".join(f"d{sides}" for sides in dice)


def mark_id(text: str) -> str:
    return MARK_IDS.get(fold(text), text.strip())


def mark_name(mark: str) -> str:
    return "The " + mark.replace("-", " ").title()
