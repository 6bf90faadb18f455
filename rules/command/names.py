"""Stats and Marks: from what people type to an id, and from an id to what they read."""

from collections.abc import Iterable

from rules.command.editions import EDITIONS
from rules.command.terms import STAT_NAMES, Stat, id_for
from rules.names import fold

MARK_IDS = {fold(text): mark for edition in EDITIONS for mark in edition.marks for text in (mark, f"the {mark}")}


def stat_label(stat: Stat) -> str:
    return f"{STAT_NAMES[stat]} ({stat.upper()})"


def dice_text(dice: Iterable[int]) -> str:
    return ", ".join(f"d{sides}" for sides in dice)


def mark_id(text: str) -> str:
    return MARK_IDS.get(fold(text)) or id_for(text).removeprefix("the-") or text.strip()


def mark_name(mark: str) -> str:
    return "The " + mark.replace("-", " ").title()
