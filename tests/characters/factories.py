"""Books and enemies for tests. A sheet is given as plain data, as the API takes it."""

from characters.models import Book, Enemy, Revision, Status
from rules.parsing import parse
from rules.registry import game_of
from rules.storage import dump


def _fields(sheets, ruleset, sheet):
    parsed = sheets.examples()[0] if sheet is None else parse(sheet, sheets.type)
    return {"ruleset": ruleset, "name": parsed.name, "sheet": dump(parsed)}


def make_book(owner, sheet=None, ruleset="command-1.4", **more):
    """A draft: the game's first example, unless a sheet is given."""
    return Book.objects.create(owner=owner, **_fields(game_of(ruleset).books, ruleset, sheet), **more)


def make_approved_book(owner, sheet=None, ruleset="command-1.4", **more):
    book = make_book(owner, sheet, ruleset, **more)
    book.approved = book.latest = Revision.objects.create(
        book=book, number=1, ruleset=ruleset, name=book.name, sheet=book.sheet, status=Status.APPROVED
    )
    book.save()
    return book


def make_enemy(owner, sheet=None, ruleset="command-1.4", **more):
    return Enemy.objects.create(owner=owner, **_fields(game_of(ruleset).npcs, ruleset, sheet), **more)
