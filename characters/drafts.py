"""Making and changing a book's or an enemy's draft sheet. Words typed and not yet sent are `accounts.drafts`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
from django.contrib.auth.models import User
from django.db import transaction
from django.http import Http404
from django.utils import timezone

from characters import trail
from characters.models import Book, EditableSheet, Enemy
from core.storage_budget import spend
from rules.common.state import Settings
from rules.formats import FORMAT
from rules.parsing import parse, refusal_for
from rules.problems import Problem, Refusal
from rules.registry import game_of, offered_games
from rules.storage import dump
from rules.system import Game, Sheets

D = TypeVar("D", bound=EditableSheet)

# A sheet must fit in one request, or it could be built but never imported again.
SHEET_BYTES = 900_000


def sheets_of(model: type[EditableSheet], game: Game) -> Sheets[Any]:
    return game.books if model is Book else game.npcs


def as_text(sheet: Any) -> str:
    encoded = msgspec.json.encode(sheet)
    if len(encoded) > SHEET_BYTES:
        raise Refusal(f"A sheet holds {SHEET_BYTES // 1000} KB at most. Shorten some of its descriptions.")
    # An importer or an edit's knock-on may have built what no request could send, and it must be readable again.
    try:
        msgspec.json.decode(encoded, type=type(sheet))
    except msgspec.ValidationError as error:
        raise Refusal(f"The sheet would pass a limit, so it was not saved. {refusal_for(error)}") from None
    return encoded.decode()


def create(model: type[D], owner: User, game: Game, sheet: Any, **more: Any) -> D:
    spend(owner.pk, len(text := as_text(sheet)))
    return model._default_manager.create(
        owner=owner, ruleset=game.id, name=sheet.name, sheet=text, format=FORMAT, **more
    )


def start(model: type[D], owner: User, game: Game, name: str, example: str, terms: Settings) -> D:
    """Begin from the named example, or from a blank sheet, made to suit an encounter's `terms`."""
    sheets = sheets_of(model, game)
    sheet = next((one for one in sheets.examples() if one.name == example), None)
    if sheet is None and not name:
        raise Refusal("Type a name, or choose an example to start from.", "name")
    sheet = sheets.suited(sheet or sheets.blank(name), terms)
    sheet = parse(msgspec.to_builtins(sheet) | {"name": name or sheet.name}, sheets.type)
    return create(model, owner, game, sheet)


@contextmanager
def locked(draft: EditableSheet) -> Iterator[None]:
    """Read the draft again, and let nobody else change it until the block ends."""
    model = type(draft)
    with transaction.atomic():
        try:
            draft.refresh_from_db(from_queryset=model._default_manager.select_for_update())
        except model.DoesNotExist:
            raise Http404 from None
        yield


def write(draft: EditableSheet, sheet: Any, editor: str = "", earlier: str = "", **more: Any) -> bool:
    """Store a new sheet, unless the draft has changed since it was read."""
    fields = {
        "sheet": as_text(sheet),
        "format": FORMAT,
        "name": sheet.name,
        "version": draft.version + 1,
        "editor": editor,
        "earlier": earlier,
        "typing": "",
        "updated": timezone.now(),
        **more,
    }
    if isinstance(draft, Book):
        fields["trail"] = trail.after_edit(draft, sheet)
    if (growth := len(fields["sheet"]) - len(draft.sheet)) > 0:
        spend(draft.owner_id, growth)
    if not type(draft)._default_manager.filter(id=draft.id, version=draft.version).update(**fields):
        return False
    for name, value in fields.items():
        setattr(draft, name, value)
    return True


def replace(draft: EditableSheet, data: object, version: int | None) -> None:
    with locked(draft):
        if version not in (None, draft.version):
            raise Refusal(f"The draft has changed since version {version}. Read it again.", "version")
        write(draft, parse(data, draft.sheets.type))


def other_editions(book: Book) -> list[Game]:
    return [game for game in offered_games() if game.family == book.game.family and game.id != book.ruleset]


def move(book: Book, ruleset: str) -> list[Problem]:
    """Make the draft one of another edition, and list what that changes or makes illegal."""
    game = game_of(ruleset)
    with locked(book):
        if game.family != book.game.family or game.id == book.ruleset:
            raise Refusal(f"A book in {book.game.name} can move only to another edition of the same game.", "ruleset")
        broken = book.sheets.check(book.parsed).errors
        sheet, changes = game.books.adopt(book.parsed, book.sheets)
        listed = {(problem.path, problem.message) for problem in (*broken, *changes)}
        changes = [*changes, *(one for one in game.books.check(sheet).errors if (one.path, one.message) not in listed)]
        write(book, sheet, ruleset=game.id, loose_ends=dump(changes))
    return changes


def revert(book: Book) -> None:
    """Throw away the draft's changes since the approved revision."""
    with locked(book):
        if book.approved is None:
            raise Refusal("This book has no approved revision to go back to.")
        write(book, book.approved.parsed, ruleset=book.approved.ruleset, loose_ends="[]")


def loose_ends(draft: EditableSheet) -> list[Problem]:
    """Only books and enemies are imported, so only they have any."""
    return msgspec.json.decode(draft.loose_ends, type=list[Problem]) if isinstance(draft, Book | Enemy) else []


def tie_loose_ends(draft: Book | Enemy) -> None:
    draft.loose_ends = "[]"
    draft.save(update_fields=["loose_ends"])
