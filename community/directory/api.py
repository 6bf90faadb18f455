"""The API for the directory, following, and asking to join."""

from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current_user import caller
from combat.access import gm_seat_at
from community.directory import entries, follows, join_requests
from community.summaries import EncounterSummary, summarise
from core.api import documented
from core.api.paging import PAGED, Listing, listing, next_page
from core.paging import page_of
from rules.parsing import parse

SHOW = {"show": "recruiting, running, finished or following."}


@documented("GET", "List the encounters that GMs have listed", response=Listing[EncounterSummary], query=SHOW | PAGED)
@api_view(["GET"])
def entry_list(request: Request) -> Response:
    page = page_of(request, entries.directory(caller(request), request.GET.get("show", "")))
    return Response(Listing(summarise(request.user, list(page)), next_page(request, page)))


@documented("GET", "Read an encounter's entry in the directory", response=EncounterSummary)
@documented("PUT", "List it, or change its entry (GMs)", request=entries.EntryTerms, response=EncounterSummary)
@documented("DELETE", "Take it out of the directory (GMs)", status=204)
@api_view(["GET", "PUT", "DELETE"])
def entry_detail(request: Request, encounter_id: str) -> Response:
    if request.method == "DELETE":
        entries.unlist_encounter(gm_seat_at(request.user, encounter_id))
        return Response(status=204)
    if request.method == "PUT":
        entries.list_encounter(gm_seat_at(request.user, encounter_id), parse(request.data, entries.EntryTerms))
    return Response(summarise(request.user, [entries.listed_encounter(encounter_id)])[0])


@documented("PUT", "Follow a listed encounter", status=204)
@documented("DELETE", "Stop following it", status=204)
@api_view(["PUT", "DELETE"])
def follow_encounter(request: Request, encounter_id: str) -> Response:
    follows.set_following(caller(request), entries.listed_encounter(encounter_id), request.method == "PUT")
    return Response(status=204)


@documented("PUT", "Ask to join a listed encounter", request=join_requests.Asking, status=204)
@documented("DELETE", "Take your request back", status=204)
@api_view(["PUT", "DELETE"])
def ask_to_join(request: Request, encounter_id: str) -> Response:
    user, encounter = caller(request), entries.listed_encounter(encounter_id)
    if request.method == "PUT":
        join_requests.ask_to_join(user, encounter, parse(request.data, join_requests.Asking))
    else:
        join_requests.take_back(user, encounter)
    return Response(status=204)


@documented("GET", "List those who ask to join (GMs)", response=Listing[join_requests.SeenJoinRequest], query=PAGED)
@api_view(["GET"])
def request_list(request: Request, encounter_id: str) -> Response:
    waiting = join_requests.waiting(gm_seat_at(request.user, encounter_id))
    return Response(listing(request, waiting, join_requests.see_request))


@documented("POST", "Accept or decline a request to join (GMs)", request=join_requests.JoinAnswer, status=204)
@api_view(["POST"])
def answer_request(request: Request, encounter_id: str, name: str) -> Response:
    join_requests.answer(gm_seat_at(request.user, encounter_id), name, parse(request.data, join_requests.JoinAnswer))
    return Response(status=204)
