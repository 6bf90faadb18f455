"""Changing a sheet at a dotted path, such as `commands.0.stat`."""

from collections.abc import Callable
from typing import Any

import msgspec

from rules.parsing import parse
from rules.system import Sheets


def within(path: str, outer: str) -> bool:
    return path == outer or path.startswith(f"{outer}.")


def fields_of(node: Any) -> dict[str, Any]:
    """A struct as a dict of all its fields, those that JSON would omit as defaults included."""
    if not isinstance(node, msgspec.Struct):
        return dict(node or {})
    names = zip(node.__struct_encode_fields__, node.__struct_fields__, strict=True)
    config = node.__struct_config__
    tag = {config.tag_field: config.tag} if config.tag_field else {}
    fields = {outer: getattr(node, inner) for outer, inner in names}
    return tag | {name: value for name, value in fields.items() if value is not msgspec.UNSET}


def value_at(node: Any, path: str) -> Any:
    """None if nothing is there."""
    for step in path.split("."):
        node = dict(enumerate(node)).get(int(step)) if isinstance(node, list | tuple) else fields_of(node).get(step)
    return node


def _changed(node: Any, steps: list[str], change: Callable[[Any], Any]) -> Any:
    if not steps:
        return change(node)
    step, *rest = steps
    if isinstance(node, list | tuple):
        entries, place = [*node], int(step)
        entries[place : place + 1] = [_changed(entries[place] if place < len(entries) else None, rest, change)]
        return entries
    fields = fields_of(node)
    return fields | {step: _changed(fields.get(step), rest, change)}


def change_at(sheets: Sheets[Any], sheet: Any, path: str, change: Callable[[Any], Any], entry: str = "") -> Any:
    """The sheet with `change` made to the value at `path`. A result that does not fit the sheet's type is refused.

    `entry` is the path of the one entry that a change to a list is about, if there is one.
    """

    def changed(before: Any) -> Any:
        return parse(msgspec.to_builtins(_changed(before, path.split(".") if path else [], change)), sheets.type)

    return sheets.edit(sheet, entry or path, changed)


def put(sheets: Sheets[Any], sheet: Any, path: str, value: Any) -> Any:
    return change_at(sheets, sheet, path, lambda _: value)


def append(sheets: Sheets[Any], sheet: Any, path: str, value: Any) -> tuple[Any, str]:
    """Also gives the path of the new entry."""
    place = 0

    def add(entries: Any) -> list[Any]:
        nonlocal place
        place = len(entries or ())
        return [*(entries or ()), value]

    return change_at(sheets, sheet, path, add), f"{path}.{place}"


def remove(sheets: Sheets[Any], sheet: Any, path: str) -> Any:
    outer, _, step = path.rpartition(".")

    def drop(node: Any) -> Any:
        if isinstance(node, list | tuple):
            return [entry for place, entry in enumerate(node) if place != int(step)]
        return {name: value for name, value in fields_of(node).items() if name != step}

    return change_at(sheets, sheet, outer, drop, path)


def before_removal(path: str, removed: str) -> str:
    """Where `path` led while the list entry at `removed` was still there."""
    outer, _, gone = removed.rpartition(".")
    step, dot, rest = path.removeprefix(f"{outer}.").partition(".")
    shifted = within(path, outer) and step.isdecimal() and gone.isdecimal() and int(step) >= int(gone[:9])
    return f"{outer}.{int(step) + 1}{dot}{rest}" if shifted else path


def neighbour(path: str, by: int) -> str:
    outer, _, place = path.rpartition(".")
    return f"{outer}.{int(place) + by}"


def swap(sheets: Sheets[Any], sheet: Any, path: str, by: int) -> Any:
    outer, _, step = path.rpartition(".")

    def exchange(node: Any) -> list[Any]:
        entries, here, there = [*node], int(step), int(step) + by
        if 0 <= there < len(entries):
            entries[here], entries[there] = entries[there], entries[here]
        return entries

    return change_at(sheets, sheet, outer, exchange, path)
