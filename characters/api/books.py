"""The API for a player's books."""

from io import BytesIO
from typing import Any

from django.http import Http404, HttpResponse
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current_user import caller
from accounts.models import profile_of
from characters import approval, bestiary, book_export, book_import, drafts, library, portraits, review
from characters.api import schemas
from characters.api.shared import replace_sheet
from characters.models import Book, Revision
from core.api import documented
from core.api.paging import PAGED, Listing, listing
from core.limits import takes_upload
from core.site import current_site
from rules.parsing import parse
from rules.problems import Report
from rules.registry import find_game, game_of

SHOW = {"show": "`draft`, or a revision's number."}


def _row(user: library.Reader, book: Book, version: Book | Revision) -> dict[str, Any]:
    return {
        "id": book.id,
        "url": book.get_absolute_url(),
        "name": version.name,
        "ruleset": version.ruleset,
        "portrait": portraits.portrait_url(book.portrait),
        "approved": book.approved.number if book.approved else None,
        "waiting": book.waiting.number if book.waiting and library.is_insider(user, book) else None,
    }


def _view(user: library.Reader, book: Book, version: Book | Revision) -> schemas.BookView:
    is_draft, sheet = isinstance(version, Book), version.parsed
    judged = version if isinstance(version, Revision) else book.latest
    comments = review.comments_on(judged) if library.is_insider(user, book) else []
    return schemas.BookView(
        **_row(user, book, version),
        owner=book.owner.username,
        revision=version.number if isinstance(version, Revision) else None,
        version=book.version if is_draft else None,
        standing=book_export.standing(version),
        sheet=sheet,
        outline=version.sheets.outline(sheet),
        loose_ends=drafts.loose_ends(book) if is_draft else [],
        comments=[
            schemas.Remark(one.author.username if one.author else None, one.path, one.about, one.text)
            for one in comments
        ],
        revisions=[
            schemas.RevisionRow(one.number, one.status, one.submitted, one.self_approved)
            for one in library.history(user, book)
        ],
    )


def _asked_for(request: Request, book_id: str) -> tuple[Book, Book | Revision]:
    """An owner gets back what they put: the draft."""
    book = library.visible_book(request.user, book_id)
    show = request.GET.get("show") or ("draft" if book.owner_id == request.user.pk else "")
    return book, library.version_of(request.user, book, show)


@documented("GET", "Read a ruleset's blank and example sheets", response=schemas.Starts)
@api_view(["GET"])
def list_starts(request: Request, ruleset: str) -> Response:
    if (game := find_game(ruleset)) is None:
        raise Http404
    books, npcs = game.books, game.npcs
    return Response(schemas.Starts(books.blank(""), [*books.examples()], npcs.blank(""), [*npcs.examples()]))


@documented("POST", "Check a sheet, storing nothing", request=schemas.SheetToCheck, response=Report)
@api_view(["POST"])
def check_sheet(request: Request) -> Response:
    asked = parse(request.data, schemas.SheetToCheck)
    game = game_of(asked.ruleset)
    sheets = game.books if asked.kind == "book" else game.npcs
    return Response(sheets.check(parse(asked.sheet, sheets.type)))


@documented("GET", "List your books", response=Listing[schemas.BookRow], query=PAGED)
@documented("POST", "Make a draft", request=schemas.in_any_ruleset(Book), response=schemas.BookRow, status=201)
@api_view(["GET", "POST"])
def book_list(request: Request) -> Response:
    user = caller(request)
    if request.method != "POST":
        return Response(
            listing(request, library.books_of(user), lambda book: schemas.BookRow(**_row(user, book, book)))
        )
    new = parse(request.data, schemas.NewSheet)
    game = game_of(new.ruleset)
    book = drafts.create(Book, user, game, parse(new.sheet, game.books.type))
    return Response(schemas.BookRow(**_row(user, book, book)), status=201)


@documented("GET", "Read a book", response=schemas.BookView, query=SHOW)
@documented("PUT", "Save a new draft", request=schemas.ChangedSheet, response=schemas.BookView)
@documented("DELETE", "Delete a book and its revisions", status=204)
@api_view(["GET", "PUT", "DELETE"])
@permission_classes([IsAuthenticatedOrReadOnly])
def book_detail(request: Request, book_id: str) -> Response:
    if request.method not in ("PUT", "DELETE"):
        return Response(_view(request.user, *_asked_for(request, book_id)))
    book = library.own_book(caller(request), book_id)
    if request.method == "DELETE":
        book.delete()
        return Response(status=204)
    replace_sheet(request, book)
    return Response(_view(request.user, book, book))


@documented("POST", "Submit the draft for approval", request=schemas.Submission, response=schemas.Submitted)
@api_view(["POST"])
def submit_book(request: Request, book_id: str) -> Response:
    book = library.own_book(caller(request), book_id)
    submission = parse(request.data or {}, schemas.Submission)
    return Response(schemas.Submitted(approval.submit(book, submission.note, submission.version).number))


@documented("POST", "Take the waiting revision out of the queue", status=204)
@api_view(["POST"])
def withdraw_book(request: Request, book_id: str) -> Response:
    approval.withdraw(library.own_book(caller(request), book_id))
    return Response(status=204)


@documented("POST", "Make the draft the approved revision again", response=schemas.BookView)
@api_view(["POST"])
def revert_book(request: Request, book_id: str) -> Response:
    book = library.own_book(caller(request), book_id)
    drafts.revert(book)
    return Response(_view(request.user, book, book))


@documented("POST", "Move the draft to another edition", request=schemas.Edition, response=schemas.Moved)
@api_view(["POST"])
def move_book(request: Request, book_id: str) -> Response:
    book = library.own_book(caller(request), book_id)
    return Response(schemas.Moved(drafts.move(book, parse(request.data, schemas.Edition).ruleset)))


@documented("DELETE", "Clear the list of what an import or a move left to decide", status=204)
@api_view(["DELETE"])
def tie_loose_ends(request: Request, book_id: str) -> Response:
    drafts.tie_loose_ends(library.own_book(caller(request), book_id))
    return Response(status=204)


@documented(
    "GET",
    "Export a book",
    response=book_export.Exported,
    media=["text/plain", "text/markdown"],
    query={"as": "`json` (the default), `bbcode` or `markdown`.", **SHOW},
)
@api_view(["GET"])
@permission_classes([AllowAny])
def export_book(request: Request, book_id: str) -> HttpResponse:
    book, version = _asked_for(request, book_id)
    return book_export.as_download(book, version, request.GET.get("as", "json"), profile_of(request.user).flavour)


@documented("POST", "Import books as drafts", request=schemas.Pasted, response=schemas.Imported, status=201)
@api_view(["POST"])
def import_books(request: Request) -> Response:
    pasted = parse(request.data, schemas.Pasted)
    books = book_import.import_books(caller(request), pasted.text, pasted.ruleset or current_site().default_ruleset)
    return Response(schemas.Imported([_view(request.user, book, book) for book in books]), status=201)


@takes_upload(portraits.MEGABYTES)
@documented("PUT", "Set a portrait, from a picture in base64", request=schemas.Picture, response=schemas.Portrait)
@documented("DELETE", "Erase a portrait, as its owner or a moderator", response=schemas.Portrait)
@api_view(["PUT", "DELETE"])
def portrait_detail(request: Request, book_id: str = "", enemy_id: str = "") -> Response:
    user = caller(request)
    if request.method == "PUT":
        draft = library.own_book(user, book_id) if book_id else bestiary.own_enemy(user, enemy_id)
        portraits.set_portrait(draft, BytesIO(parse(request.data, schemas.Picture).image))
    else:
        draft = library.visible_book(user, book_id) if book_id else bestiary.stored_enemy(user, enemy_id)
        portraits.take_down(user, draft)
    return Response(schemas.Portrait(portraits.portrait_url(draft.portrait)))
