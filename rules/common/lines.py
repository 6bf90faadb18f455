"""An event as a reader sees it. Everything here is plain text."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

Tone = Literal["plain", "harm", "heal", "good", "bad", "style", "round", "quiet"]


class Die(Struct, frozen=True, array_like=True):
    sides: int
    value: int
    used: bool = True
    # What the game calls it, such as HR.
    label: str = ""


class Term(Struct, frozen=True, array_like=True):
    value: int
    label: str = ""


class Line(Struct, frozen=True, omit_defaults=True):
    """`rule` names a topic of the rules reference."""

    text: str
    dice: tuple[Die, ...] = ()
    sum: str = ""
    tone: Tone = "plain"
    rule: str = ""


def spell_sum(terms: Iterable[Term], total: int) -> str:
    """As in "5 HR + 2 − 1 Guard = 6"; empty where there is nothing to add up."""
    words = [f"{'−' if term.value < 0 else '+'} {abs(term.value)} {term.label}".rstrip() for term in terms]
    return f"{' '.join(words).removeprefix('+ ')} = {total}" if len(words) > 1 else ""


def spell_list(words: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(words) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def spell_names(names: Sequence[str], most: int = 4) -> str:
    """As in "Ash, Bea, Cob and 5 more"."""
    return spell_list(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} more"])


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def percent(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    return f"{min(max(round(chance * 100), 1), 99) if 0 < chance < 1 else round(chance * 100)}%"
