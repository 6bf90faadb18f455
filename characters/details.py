"""What differs between two sheets where their outlines read alike, such as the name of a rule or a deck's order."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import msgspec

from characters.builder.form import claimant
from characters.builder.paths import fields_of
from characters.diff import Change, pair_entries, reads_alike
from rules.names import capitalised
from rules.outline import Outline

Steps = tuple[str | int, ...]
Values = dict[Steps, object]


def _values(node: Any, steps: Steps = ()) -> Iterator[tuple[Steps, object]]:
    if isinstance(node, list | tuple):
        for place, each in enumerate(node):
            yield from _values(each, (*steps, place))
    elif isinstance(node, msgspec.Struct | dict):
        for name, each in fields_of(node).items():
            yield from _values(each, (*steps, name))
    else:
        yield steps, node


def _by_entry(sheet: Any, outline: Outline) -> defaultdict[str, Values]:
    """Each entry's own values, by their steps from it."""
    paths = {entry.path for entry in outline.entries}
    found: defaultdict[str, Values] = defaultdict(dict)
    for steps, value in _values(sheet):
        path = claimant(".".join(map(str, steps)), paths)
        found[path][steps[path.count(".") + 1 :]] = value
    return found


def _in_words(values: Values, others: Values) -> str:
    """Those that the others lack, as in "Rules 1 name: Riposte"."""
    said = []
    for steps, value in values.items():
        if steps not in others or others[steps] != value:
            label = " ".join(str(step + 1) if isinstance(step, int) else step.replace("_", " ") for step in steps)
            text = ("yes" if value else "no") if isinstance(value, bool) else "none" if value in (None, "") else value
            said.append(f"{capitalised(label) or 'Value'}: {text}")
    return " · ".join(said)


def in_entries(before: Any, after: Any, was: Outline, now: Outline) -> Iterator[Change]:
    old_values, new_values = _by_entry(before, was), _by_entry(after, now)
    titles = {entry.path: section.title for section in now.sections for entry in section.entries}
    for old, new in pair_entries(was, now):
        first, second = old_values[old.path], new_values[new.path]
        if reads_alike(old, new) and first != second:
            words = _in_words(first, second), _in_words(second, first)
            yield Change("changed", titles[new.path], new.name, new.path, "", *words)


def in_whole(before: Any, after: Any) -> list[Change]:
    old, new = dict(_values(before)), dict(_values(after))
    return [Change("changed", "", "Details", was=_in_words(old, new), now=_in_words(new, old))] if old != new else []
