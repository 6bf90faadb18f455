"""Finding books, and who may see which version of one."""

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Q, QuerySet
from django.http import Http404

from accounts.roles import is_moderator
from characters.models import Book, Revision
from rules.common.state import Settings
from rules.problems import Forbidden
from rules.registry import HOUSE, are_kindred, edition_of, game_of, games, is_house
from rules.system import Game

Reader = User | AnonymousUser


def approved_books(user: User, ruleset: str) -> QuerySet[Book]:
    """The books that this user can play. Take the name and sheet from each one's `approved`, not from its draft."""
    illegal = [book.id for book, _ in illegal_books(user, ruleset)]
    return _kindred_books(user, ruleset).exclude(id__in=illegal)


def illegal_books(user: User, ruleset: str) -> list[tuple[Book, str]]:
    """Those approved under a kindred ruleset that this one does not allow, each with the reason."""
    game, books = game_of(ruleset), _kindred_books(user, ruleset).exclude(approved__ruleset=ruleset)
    return [(book, why) for book in books if book.approved and (why := why_not_playable(book.approved, game))]


def _kindred_books(user: User, ruleset: str) -> QuerySet[Book]:
    books = Book.objects.filter(kindred("approved__ruleset", ruleset), owner=user, claim="")
    return books.select_related("approved").defer("sheet", "earlier", "loose_ends").order_by("approved__name")


def kindred(field: str, ruleset: str) -> Q:
    """The rows whose ruleset is kindred to this one, as `are_kindred` has it."""
    edition = edition_of(ruleset)
    family = game_of(edition).family
    bases = [game.id for game in games().values() if game.family == family] if is_house(ruleset) else [edition]
    return Q((field, edition), *((f"{field}__startswith", base + HOUSE) for base in bases), _connector=Q.OR)


def why_not_playable(revision: Revision, game: Game) -> str:
    """A book that was approved for the edition, or under other house rules, plays wherever it is legal."""
    if revision.ruleset == game.id:
        return ""
    if not are_kindred(revision.ruleset, game.id):
        return f"This encounter plays {game.name}, and {revision.name} is approved for {revision.game.name}."
    if errors := game.books.check(revision.parsed).errors:
        return f"{revision.name} is approved for {revision.game.name}, and breaks {game.name}: {errors[0].message}"
    return ""


def why_not_seated(revision: Revision, game: Game, settings: Settings) -> str:
    """In an encounter with these settings."""
    return why_not_playable(revision, game) or game.books.why_not_suited(revision.parsed, settings)


def books_of(user: User) -> QuerySet[Book]:
    """Not those that a moderator only holds for their players."""
    return Book.objects.filter(owner=user, claim="").select_related("approved", "latest").order_by("-updated", "id")


def is_insider(user: Reader, book: Book) -> bool:
    """The owner and moderators see every submitted revision, and what was said about it."""
    return book.owner_id == user.pk or is_moderator(user)


def visible_book(user: Reader, book_id: str) -> Book:
    try:
        book = Book.objects.select_related("owner", "approved", "latest").get(id=book_id)
    except Book.DoesNotExist:
        raise Http404 from None
    if book.owner_id == user.pk or book.approved_id or (book.latest_id and is_moderator(user)):
        return book
    raise Http404


def own_book(user: User, book_id: str) -> Book:
    try:
        return Book.objects.get(id=book_id, owner=user)
    except Book.DoesNotExist:
        visible_book(user, book_id)
        raise Forbidden("Only its player can change this book.") from None


def version_of(user: Reader, book: Book, show: str) -> Book | Revision:
    """`show` is "draft", a revision's number, or "" for the approved revision or else the newest thing in view."""
    owns = book.owner_id == user.pk
    version: Book | Revision | None = None
    if not show:
        version = book.approved or (book if owns else book.latest)
    elif show == "draft" and owns:
        version = book
    elif book.approved and show == str(book.approved.number):
        version = book.approved
    elif show.isdecimal() and len(show) < 9 and is_insider(user, book):
        version = book.revisions.filter(number=int(show)).first()
    if version is None:
        raise Http404
    return version


def history(user: Reader, book: Book) -> list[Revision]:
    """The latest revisions, newest first, for those who may see them."""
    if not book.latest_id or not is_insider(user, book):
        return []
    return list(book.revisions.select_related("moderator").defer("sheet").order_by("-number")[:20])
