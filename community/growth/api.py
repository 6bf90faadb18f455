"""The API for ledgers of posts and for awards."""

from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current_user import caller
from accounts.roles import require_moderator
from characters.library import own_book
from combat.access import gm_seat_at
from community.growth import awards, ledger
from core.api import documented
from core.api.paging import PAGED, Listing, listing
from rules.parsing import parse

Entries = Listing[ledger.SeenEntry]


@documented("GET", "Read a character's ledger of posts (its player, moderators)", response=ledger.PostLedger)
@documented("PUT", "Type in its count on the forum", request=ledger.ForumCount, response=ledger.PostLedger)
@api_view(["GET", "PUT"])
def ledger_detail(request: Request, book_id: str) -> Response:
    user = caller(request)
    book = ledger.book_with_ledger(user, book_id)
    if request.method == "PUT":
        ledger.set_forum_count(user, book, parse(request.data, ledger.ForumCount))
    return Response(ledger.see_ledger(user, ledger.counted(book)))


@documented("GET", "List its forum counts and awards, newest first", response=Entries, query=PAGED)
@api_view(["GET"])
def entry_list(request: Request, book_id: str) -> Response:
    book = ledger.book_with_ledger(caller(request), book_id)
    return Response(listing(request, ledger.all_entries().filter(book=book), ledger.see_entry))


@documented("POST", "Make the ledger's total the draft's post count", status=204)
@api_view(["POST"])
def use_total(request: Request, book_id: str) -> Response:
    ledger.copy_total_to_draft(own_book(caller(request), book_id))
    return Response(status=204)


@documented("GET", "List the awards proposed in an encounter (GMs)", response=Entries, query=PAGED)
@documented("POST", "Propose an award of posts (GMs)", request=awards.Proposal, response=Entries, status=201)
@api_view(["GET", "POST"])
def award_list(request: Request, encounter_id: str) -> Response:
    seat = gm_seat_at(request.user, encounter_id)
    if proposes := request.method == "POST":
        awards.propose(seat, parse(request.data, awards.Proposal))
    return Response(listing(request, awards.awards_in(seat), ledger.see_entry), status=201 if proposes else 200)


@documented("GET", "List the awards that wait, oldest first (moderators)", response=Entries, query=PAGED)
@api_view(["GET"])
def award_queue(request: Request) -> Response:
    return Response(listing(request, awards.queue(caller(request)), ledger.see_entry))


@documented("POST", "Approve or decline an award (moderators)", request=awards.AwardVerdict, status=204)
@api_view(["POST"])
def decide_award(request: Request, number: int) -> Response:
    require_moderator(request.user)
    awards.decide(caller(request), number, parse(request.data, awards.AwardVerdict))
    return Response(status=204)
