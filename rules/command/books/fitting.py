"""Ready-made sheets under house rules, which may forbid parts of them."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from rules.command.books.book import Affinity, Book
from rules.command.books.traversal import AnySheet
from rules.problems import Report


def made_legal(sheets: Iterable[AnySheet], check: Callable[[AnySheet], Report]) -> tuple[AnySheet, ...]:
    """Each loses the entries that are errors, which leaves its player that much to choose."""

    def legal(sheet: AnySheet) -> AnySheet | None:
        errors = check(sheet).errors
        if not errors:
            return sheet
        smaller = without(sheet, errors[0].path)
        return None if smaller == sheet else legal(smaller)

    return tuple(filter(None, map(legal, sheets)))


def without(sheet: AnySheet, path: str) -> AnySheet:
    def dropping(entries: tuple[Any, ...], place: str) -> tuple[Any, ...]:
        return entries[: int(place)] + entries[int(place) + 1 :]

    match path.split("."):
        case ["commands" | "provisions" | "advancements" | "marks" as field, place, *_]:
            return replace(sheet, **{field: dropping(getattr(sheet, field), place)})
        case ["style", "features", place, *_] if sheet.style:
            return replace(sheet, style=replace(sheet.style, features=dropping(sheet.style.features, place)))
        case ["free_affinity", *_]:
            return replace(sheet, free_affinity=Affinity())
        case ["deck"] if isinstance(sheet, Book):
            names = {each.name for each in sheet.commands}
            return replace(sheet, deck=tuple(name for name in sheet.deck if name in names))
    return sheet
