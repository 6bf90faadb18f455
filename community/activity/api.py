"""The API for the moderators' lists of activity."""

from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current_user import caller
from community.activity import reports
from core.api import documented
from core.api.paging import PAGED, Listing, listing, next_page
from core.paging import page_of
from rules.parsing import parse

DAYS = {"days": "How long without a post; 14 if left out."} | PAGED
People = Listing[reports.PersonActivity]


def query_of(request: Request, show: str) -> reports.ActivityQuery:
    query: reports.ActivityQuery = parse(request.GET.dict() | {"show": show}, reports.ActivityQuery)
    return query


@documented("GET", "List those who have not posted lately (moderators)", response=People, query=DAYS)
@api_view(["GET"])
def quiet_list(request: Request) -> Response:
    return Response(listing(request, reports.people(caller(request), query_of(request, "quiet")), reports.see_person))


@documented("GET", "List those who are away (moderators)", response=People, query=PAGED)
@api_view(["GET"])
def away_list(request: Request) -> Response:
    return Response(listing(request, reports.people(caller(request), query_of(request, "away")), reports.see_person))


@documented("GET", "List stalled encounters (moderators)", response=Listing[reports.StalledEncounter], query=DAYS)
@api_view(["GET"])
def stalled_list(request: Request) -> Response:
    page = page_of(request, reports.stalled(caller(request), query_of(request, "stalled")))
    return Response(Listing(reports.see_stalled(caller(request), list(page)), next_page(request, page)))
