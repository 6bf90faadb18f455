"""The API for the roster and for invitations to characters."""

from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current_user import caller
from characters.library import own_book
from combat.access import gm_seat_at
from community.roster import characters, invitations
from core.api import documented
from core.api.paging import PAGED, Listing, listing
from rules.parsing import parse

FILTERS = {"q": "Words in the name of a character or its player.", "game": "A family of rulesets."} | PAGED
Invitations = Listing[invitations.SeenInvitation]


@documented("GET", "List the roster", response=Listing[characters.RosterCharacter], query=FILTERS)
@api_view(["GET"])
def character_list(request: Request) -> Response:
    books = characters.roster(request.GET.get("q", ""), request.GET.get("game", ""))
    return Response(listing(request, books, characters.see_character))


@documented("GET", "Read whether your character is shown on the roster", response=characters.RosterChoice)
@documented("PUT", "Show it, or keep it off", request=characters.RosterChoice, response=characters.RosterChoice)
@api_view(["GET", "PUT"])
def choose_listing(request: Request, book_id: str) -> Response:
    book = own_book(caller(request), book_id)
    if request.method == "PUT":
        characters.choose(book, parse(request.data, characters.RosterChoice))
    return Response(characters.RosterChoice(characters.is_listed(book)))


@documented("GET", "List an encounter's invitations that wait (GMs)", response=Invitations, query=PAGED)
@documented(
    "POST",
    "Invite a character from the roster, or seat one that is not claimed yet (GMs)",
    request=invitations.Inviting,
    response=invitations.Invited,
    status=201,
)
@api_view(["GET", "POST"])
def sent_list(request: Request, encounter_id: str) -> Response:
    seat = gm_seat_at(request.user, encounter_id)
    if request.method == "POST":
        return Response(invitations.invite(seat, parse(request.data, invitations.Inviting)), status=201)
    return Response(listing(request, invitations.sent_from(seat), invitations.see_invitation))


@documented("POST", "Accept or decline, as the character's player", request=invitations.InvitationAnswer, status=204)
@documented("DELETE", "Take an invitation back (GMs)", status=204)
@api_view(["POST", "DELETE"])
def invitation_detail(request: Request, encounter_id: str, book_id: str) -> Response:
    if request.method == "POST":
        invitations.answer(caller(request), encounter_id, book_id, parse(request.data, invitations.InvitationAnswer))
    else:
        invitations.take_back(gm_seat_at(request.user, encounter_id), book_id)
    return Response(status=204)


@documented("GET", "List the invitations to your characters", response=Invitations, query=PAGED)
@api_view(["GET"])
def received_list(request: Request) -> Response:
    return Response(listing(request, invitations.sent_to(caller(request)), invitations.see_invitation))
