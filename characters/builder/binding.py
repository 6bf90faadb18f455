"""Putting what was typed and picked into a sheet."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.http import QueryDict

from characters.builder import paths
from characters.builder.form import walk
from rules.coercion import whole
from rules.fields import Field, Value
from rules.forms import Item
from rules.problems import Refusal
from rules.system import Sheets

# Browsers post nothing for an empty tick box, so the form names those that it showed.
TICKS = "_ticks"


class Typo(NamedTuple):
    """What was typed in a field that cannot hold it."""

    name: str
    typed: Value
    message: str


@dataclass
class Filled:
    sheet: Any
    touched: set[str] = field(default_factory=set)
    typos: tuple[Typo, ...] = ()


def _lines(text: str) -> str:
    return text.replace("\r\n", "\n").strip()


def _answer(asked: Field, data: QueryDict) -> Value:
    """The posted value, or None if the field was not on the page or is as it was."""
    if asked.kind in ("flag", "many") and asked.name not in data.getlist(TICKS):
        return None
    if asked.kind == "flag":
        return None if (asked.name in data) == bool(asked.value) else asked.name in data
    if asked.kind == "many":
        posted = dict.fromkeys(data.getlist(asked.name))
        # Those already picked keep their order, which a deck may care about.
        held = tuple(value for value in asked.picked if value)
        picked = (*(value for value in held if value in posted), *(value for value in posted if value not in held))
        return None if picked == held else picked
    text = data.get(asked.name)
    if text is None or _lines(text) == _lines(asked.picked[0]):
        return None
    return text if asked.kind == "one" else _lines(text)


def answers(items: Sequence[Item], data: QueryDict) -> Iterator[tuple[Field, Value]]:
    for item in walk(items):
        if isinstance(item, Field) and (answer := _answer(item, data)) is not None:
            yield item, answer


def _readings(asked: Field, answer: Value) -> list[Value]:
    """What the answer may mean. The sheet's type decides which."""
    if asked.kind == "number":
        if (number := whole(answer)) is None:
            raise Refusal(f"{asked.label} must be a whole number, in digits.")
        return [number]
    if asked.kind == "one" and isinstance(answer, str):
        return [answer, int(answer)] if answer.isdecimal() and len(answer) < 9 else [answer]
    return [answer]


def _clear(sheets: Sheets[Any], sheet: Any, asked: Field) -> Any:
    """A sheet fills a gap with the field's default, which nobody chose, so the field must come out empty."""
    for blank in (None, ""):
        with suppress(Refusal):
            cleared = paths.put(sheets, sheet, asked.name, blank)
            if not paths.value_at(cleared, asked.name):
                return cleared
    raise Refusal(f"{asked.label} cannot be empty. {'Type a number' if asked.kind == 'number' else 'Choose one'}.")


def _put(sheets: Sheets[Any], sheet: Any, asked: Field, answer: Value) -> Any:
    if asked.kind in ("number", "one") and not answer:
        return _clear(sheets, sheet, asked)
    *others, last = _readings(asked, answer)
    for reading in others:
        try:
            return paths.put(sheets, sheet, asked.name, reading)
        except Refusal:
            continue
    return paths.put(sheets, sheet, asked.name, last)


def fill(sheets: Sheets[Any], sheet: Any, given: Iterable[tuple[Field, Value]]) -> Filled:
    """Each answer goes in by itself, so that a bad one costs no other."""
    filled = Filled(sheet)
    # An answer that reshapes the form goes last, while the others' paths still lead somewhere.
    for asked, answer in sorted(given, key=lambda pair: pair[0].reshapes):
        filled.touched.add(asked.name)
        try:
            filled.sheet = _put(sheets, filled.sheet, asked, answer)
        except Refusal as refusal:
            filled.typos += (Typo(asked.name, answer, str(refusal)),)
    return filled
