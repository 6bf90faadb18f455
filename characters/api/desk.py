"""The API for moderators."""

from django.http import Http404
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current_user import caller
from accounts.roles import require_moderator
from characters import approval, library, precedents, review
from characters.api import schemas
from characters.models import Book, Precedent, Revision
from core.api import documented
from core.api.paging import PAGED, Listing, listing
from rules.parsing import parse


def _at_the_desk(request: Request, book_id: str) -> Book:
    book = library.visible_book(request.user, book_id)
    require_moderator(request.user)
    return book


def _waiting(one: Revision) -> schemas.Waiting:
    return schemas.Waiting(one.book_id, one.number, one.name, one.ruleset, one.book.owner.username, one.submitted)


def _precedent(one: Precedent) -> schemas.PrecedentView:
    return schemas.PrecedentView(one.id, one.title, one.text, one.family)


@documented("GET", "List the queue, oldest first (moderators)", response=Listing[schemas.Waiting], query=PAGED)
@api_view(["GET"])
def list_queue(request: Request) -> Response:
    return Response(listing(request, approval.queue(caller(request)), _waiting))


@documented("GET", "Read what the desk shows of the latest revision (moderators)", response=review.Review)
@api_view(["GET"])
def review_book(request: Request, book_id: str) -> Response:
    book = _at_the_desk(request, book_id)
    if book.latest is None:
        raise Http404
    return Response(review.review(book, book.latest))


@documented("POST", "Approve the waiting revision (moderators)", request=schemas.Approval, response=schemas.Submitted)
@api_view(["POST"])
def approve_book(request: Request, book_id: str) -> Response:
    book, verdict = _at_the_desk(request, book_id), parse(request.data, schemas.Approval)
    revision = approval.approve(caller(request), book, verdict.revision, verdict.remarks, waive=verdict.waive)
    return Response(schemas.Submitted(revision.number))


@documented("POST", "Send the waiting revision back (moderators)", request=schemas.Verdict, response=schemas.Submitted)
@api_view(["POST"])
def send_book_back(request: Request, book_id: str) -> Response:
    book, verdict = _at_the_desk(request, book_id), parse(request.data, schemas.Verdict)
    return Response(
        schemas.Submitted(approval.send_back(caller(request), book, verdict.revision, verdict.remarks).number)
    )


@documented("GET", "List house precedents", response=Listing[schemas.PrecedentView], query=PAGED)
@documented(
    "POST", "Record a precedent (moderators)", request=precedents.Ruling, response=schemas.PrecedentView, status=201
)
@api_view(["GET", "POST"])
def precedent_list(request: Request) -> Response:
    if request.method != "POST":
        return Response(listing(request, precedents.all_precedents(), _precedent))
    return Response(_precedent(precedents.record(caller(request), parse(request.data, precedents.Ruling))), status=201)


@documented("PUT", "Reword a precedent (moderators)", request=precedents.Ruling, response=schemas.PrecedentView)
@documented("DELETE", "Delete a precedent (moderators)", status=204)
@api_view(["PUT", "DELETE"])
def precedent_detail(request: Request, precedent_id: int) -> Response:
    if request.method == "DELETE":
        precedents.strike(caller(request), precedent_id)
        return Response(status=204)
    return Response(
        _precedent(precedents.record(caller(request), parse(request.data, precedents.Ruling), precedent_id))
    )
