"""What publishing house rules would do."""

from functools import lru_cache
from typing import Any

from msgspec import Struct

from accounts.drafts.merge import digest
from characters import stored_sheets
from characters.house_rules.versions import versions_named
from characters.library import kindred
from characters.models import Book
from rules.house import sheets_for
from rules.problems import Problem
from rules.registry import HOUSE, game_of
from rules.storage import dump
from rules.system import Game


class IllegalBook(Struct):
    id: str
    name: str
    owner: str
    errors: list[str]


class HousePreview(Struct):
    """`differences` are from the edition, and `since_previous` from the newest version with the same name.

    While `problems` holds an error, `illegal_books` is empty.
    """

    problems: list[Problem]
    differences: list[str]
    previous: str | None
    since_previous: list[str]
    illegal_books: list[IllegalBook]


def preview(base: str, sheet: Any) -> HousePreview:
    sheets, previous = sheets_for(base), versions_named(sheet.name).order_by("-number").first()
    report, id = sheets.check(sheet), base + HOUSE + digest(dump(sheet))
    return HousePreview(
        report.problems,
        sheets.differences(sheet, game_of(base)),
        previous.rules.title if previous else None,
        sheets.differences(sheet, game_of(previous.id)) if previous else [],
        [] if report.errors else illegal_books(sheets.game_for(sheet, id, sheet.name)),
    )


@lru_cache(maxsize=2)
def errors_under(ruleset: str) -> dict[str, list[str]]:
    """What has been found so far, by each sheet's digest. The id of house rules follows from their content too."""
    return {}


def errors_in(game: Game, text: str, format: int) -> list[str]:
    """A large site's books take seconds to check, and a moderator comes back for each page of the list."""
    known, key = errors_under(game.id), digest(text)
    if key not in known:
        known[key] = [each.message for each in game.books.check(stored_sheets.load(game.books, text, format)).errors]
    return known[key]


def illegal_books(game: Game) -> list[IllegalBook]:
    """The approved books that could otherwise join an encounter under these rules."""
    books = Book.objects.filter(kindred("approved__ruleset", game.id)).order_by("approved__name", "id")
    rows = books.values_list("id", "approved__name", "owner__username", "approved__sheet", "approved__format")
    return [
        IllegalBook(id, name, owner, errors)
        for id, name, owner, text, format in rows.iterator(200)
        if (errors := errors_in(game, text, format))
    ]
