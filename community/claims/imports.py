"""Importing many books for players who may have no account yet."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from django.contrib.auth.models import User
from django.db import transaction
from msgspec import Meta, Struct

from accounts.roles import require_moderator
from characters import approval, book_import, drafts
from characters.models import Book
from combat.models import new_invite
from community.claims.links import Unclaimed, see_unclaimed
from core.site import current_site
from rules.limits import Name
from rules.problems import Problem, Refusal
from rules.registry import edition_of, game_of
from rules.storage import dump
from rules.system import Game

MOST_BOOKS = 200
MOST_FILES = 100
MEGABYTES = 16


class Source(Struct, forbid_unknown_fields=True):
    """A page of books in the players' template, or Turnpost's JSON. `name` is for the report."""

    text: str
    name: str = ""


class BulkImport(Struct, forbid_unknown_fields=True):
    """With `approve`, each book that is legal and was wholly understood is approved at once."""

    files: Annotated[tuple[Source, ...], Meta(max_length=MOST_FILES)]
    ruleset: Name = ""
    approve: bool = True


class ImportReport(Struct):
    """`skipped` says what was left out, and why."""

    imported: list[Unclaimed]
    skipped: list[str]


def read_all(files: Sequence[Source], game: Game, skipped: list[str]) -> Iterator[book_import.Found]:
    """One file that cannot be read does not hold up the rest."""
    for number, file in enumerate(files, 1):
        try:
            yield from book_import.read(file.text, game, MOST_BOOKS)
        except Refusal as refusal:
            skipped.append(f"{file.name[:100] or f'File {number}'}: {refusal}")


def import_for_players(moderator: User, asked: BulkImport, unread: Sequence[str] = ()) -> ImportReport:
    """`unread` are the reasons why other files could not be opened. All are read before the database is written."""
    require_moderator(moderator)
    skipped, found = list(unread), []
    for each in read_all(asked.files, game_of(asked.ruleset or current_site().default_ruleset), skipped):
        found.append(each)
        if len(found) > MOST_BOOKS:
            raise Refusal(f"Import {MOST_BOOKS} books at most at a time. Nothing was imported.")
    if not found:
        raise Refusal(" ".join(skipped[:5]) or "Paste some books, or choose their files.")
    ready = [asked.approve and is_ready(*each) for each in found]
    imported = []
    with transaction.atomic():
        same_names = Book.objects.filter(name__in={sheet.name for _, sheet, _ in found})
        # Not others' drafts, of which a moderator is told nothing.
        rows = same_names.exclude(claim="", approved=None).values_list("ruleset", "sheet")
        # By edition, since the site's house rules may have had a new version since the last time.
        known = {(edition_of(ruleset), text) for ruleset, text in rows}
        for (game, sheet, loose_ends), approve in zip(found, ready, strict=True):
            if (edition_of(game.id), dump(sheet)) in known:
                skipped.append(f"{sheet.name}: the very same book is on this site already.")
                continue
            book = drafts.create(Book, moderator, game, sheet, loose_ends=dump(loose_ends), claim=new_invite())
            known.add((edition_of(game.id), book.sheet))
            if approve:
                approval.approve_on_import(moderator, book)
            imported.append(see_unclaimed(book))
    return ImportReport(imported, skipped)


def is_ready(game: Game, sheet: object, loose_ends: Sequence[Problem]) -> bool:
    return not game.books.check(sheet).errors and not any(end.severity == "error" for end in loose_ends)
