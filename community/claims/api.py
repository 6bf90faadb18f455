"""The API for importing many books, and for claiming one."""

from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current_user import caller
from community.claims import imports, links
from core.api import documented
from core.api.paging import PAGED, Listing, listing
from core.limits import takes_upload
from rules.parsing import parse


@takes_upload(imports.MEGABYTES)
@documented("GET", "List unclaimed books and their links (moderators)", response=Listing[links.Unclaimed], query=PAGED)
@documented(
    "POST",
    "Import many books for their players to claim (moderators)",
    request=imports.BulkImport,
    response=imports.ImportReport,
    status=201,
)
@api_view(["GET", "POST"])
def unclaimed_list(request: Request) -> Response:
    books = links.unclaimed(caller(request))
    if request.method == "POST":
        return Response(imports.import_for_players(caller(request), parse(request.data, imports.BulkImport)), 201)
    return Response(listing(request, books, links.see_unclaimed))


@documented("POST", "Make a new claim link, in place of the old one (moderators)", response=links.Unclaimed)
@documented("DELETE", "Delete an unclaimed book (moderators)", status=204)
@api_view(["POST", "DELETE"])
def unclaimed_detail(request: Request, book_id: str) -> Response:
    if request.method == "POST":
        return Response(links.see_unclaimed(links.renew_link(caller(request), book_id)))
    links.discard(caller(request), book_id)
    return Response(status=204)


@documented("POST", "Claim a book that was imported for you", request=links.Claiming, status=204)
@api_view(["POST"])
def claim_book(request: Request, book_id: str) -> Response:
    links.claim_book(caller(request), book_id, parse(request.data, links.Claiming).key)
    return Response(status=204)
