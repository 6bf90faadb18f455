"""Who is on the roster."""

import re

from django.db.models import Q, QuerySet
from django.db.models.functions import Lower
from msgspec import Struct

from characters.models import Book, Revision
from characters.portraits import portrait_url
from community.models import OffRoster
from rules.limits import NAME_LENGTH
from rules.registry import HOUSE, games


class RosterChoice(Struct, forbid_unknown_fields=True):
    listed: bool


class RosterCharacter(Struct):
    """`id` is the book's. `player` is empty until the character is claimed."""

    id: str
    name: str
    player: str
    ruleset: str
    summary: str
    portrait: str
    url: str


def on_roster() -> QuerySet[Book]:
    books = Book.objects.filter(Q(owner__is_active=True) | ~Q(claim=""), approved__isnull=False, off_roster=None)
    # Joined to the query, every character's sheet would go through the sort for the sake of one page.
    return books.prefetch_related("approved", "owner").defer("sheet", "earlier", "loose_ends", "trail")


def roster(search: str = "", family: str = "") -> QuerySet[Book]:
    """By name. Each word of `search` must be in the character's name or in its player's."""
    books = on_roster()
    for word in search[:NAME_LENGTH].split():
        # SQLite's `icontains` knows the letter cases of ASCII only.
        how, text = ("icontains", word) if word.isascii() else ("iregex", re.escape(word))
        books = books.filter(Q((f"approved__name__{how}", text)) | Q((f"owner__username__{how}", text), claim=""))
    if family:
        editions = [game.id for game in games().values() if game.family == family]
        houses = (("approved__ruleset__startswith", edition + HOUSE) for edition in editions)
        books = books.filter(Q(("approved__ruleset__in", editions), *houses, _connector=Q.OR))
    return books.order_by(Lower("approved__name"), "id")


def approved_of(book: Book) -> Revision:
    assert book.approved
    return book.approved


def see_character(book: Book) -> RosterCharacter:
    revision = approved_of(book)
    return RosterCharacter(
        id=book.id,
        name=revision.title,
        player="" if book.claim else book.owner.username,
        ruleset=revision.ruleset,
        summary=revision.summary,
        portrait=portrait_url(book.portrait),
        url=book.get_absolute_url(),
    )


def is_listed(book: Book) -> bool:
    """Whether it is on the roster, or will be once it is approved."""
    return not OffRoster.objects.filter(book=book).exists()


def choose(book: Book, choice: RosterChoice) -> None:
    if choice.listed:
        OffRoster.objects.filter(book=book).delete()
    else:
        OffRoster.objects.get_or_create(book=book)
