"""Encounters and their members."""

from msgspec import Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current_user import caller
from combat.access import seat_at
from combat.api.schemas import SeenEncounter, shape_encounter
from combat.services import encounters, sequels
from combat.services.combatants import accept_invite
from combat.services.members import remove_member, seat_of_member, set_role
from combat.visibility.encounter_list import Listing, listings_for
from combat.visibility.members import SeenMember, see_members
from core.api import documented
from rules.limits import Name
from rules.parsing import parse


class Listings(Struct):
    results: list[Listing]


class Members(Struct):
    results: list[SeenMember]


class Invite(Struct, forbid_unknown_fields=True):
    invite: Name


class Role(Struct, forbid_unknown_fields=True):
    gm: bool


@documented(
    "GET",
    "List your encounters, those that wait on you first",
    response=Listings,
    query={"archived": "Present for the archive."},
)
@documented("POST", "Open or continue an encounter, as GM", request=sequels.Sequel, response=SeenEncounter, status=201)
@api_view(["GET", "POST"])
def encounter_list(request: Request) -> Response:
    user = caller(request)
    if request.method == "GET":
        return Response(Listings(listings_for(user, "archived" in request.GET)))
    encounter = sequels.open_or_continue(user, request.data)
    return Response(shape_encounter(seat_at(user, encounter.id)), status=201)


@documented(
    "GET", "Read an encounter", response=SeenEncounter, query={"view": "For a GM: the member whose view to take."}
)
@documented("PATCH", "Retitle, publish or archive an encounter", request=encounters.Changes, response=SeenEncounter)
@api_view(["GET", "PATCH"])
def encounter_detail(request: Request, encounter_id: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    if request.method == "PATCH":
        seat.require_gm()
        encounters.change_encounter(seat, parse(request.data, encounters.Changes))
        seat = seat_at(request.user, encounter_id)
    elif "view" in request.GET:
        seat = seat_of_member(seat, request.GET["view"])
    return Response(shape_encounter(seat))


@documented("GET", "List the members", response=Members)
@documented("POST", "Become a member, with no character", request=Invite, response=Members)
@api_view(["GET", "POST"])
def member_list(request: Request, encounter_id: str) -> Response:
    invite = parse(request.data, Invite).invite if request.method == "POST" else ""
    seat = seat_at(request.user, encounter_id, invite)
    if invite:
        accept_invite(seat, invite)
    seat.require_member()
    return Response(Members(see_members(seat)))


@documented("PUT", "Make a member a GM, or a player again", request=Role, status=204)
@documented("DELETE", "Remove a member, or leave", status=204)
@api_view(["PUT", "DELETE"])
def member_detail(request: Request, encounter_id: str, name: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    if request.method == "PUT":
        set_role(seat, name, parse(request.data, Role).gm)
    else:
        remove_member(seat, name)
    return Response(status=204)
