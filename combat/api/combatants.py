"""Combatants: joining, who runs them, their sheets and their menus."""

from typing import Any

from django.http import Http404
from msgspec import Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from combat.access import seat_at
from combat.api.options import Offer, shape_option
from combat.api.steps import Receipt, answer_with
from combat.log import open_log, write_once
from combat.services import combatants
from combat.services.fallen import clear_fallen
from combat.services.members import hand_over, name_stand_in
from combat.visibility.board import see_options, see_sheet
from core.api import documented
from rules.limits import Name, Number
from rules.outline import Outline
from rules.parsing import parse
from rules.problems import Refusal


class Joining(Struct, forbid_unknown_fields=True):
    """A GM sends a `sheet` or a bestiary's `enemy`. A player sends a `book`, and the `invite` the first time."""

    sheet: dict[str, Any] | None = None
    enemy: Name = ""
    side: Name = "foes"
    hidden: bool = False
    count: Number = 1
    book: Name = ""
    invite: Name = ""


class Newcomers(Struct):
    id: str
    ids: list[str]


class Holder(Struct, forbid_unknown_fields=True):
    """A member's name, or "" for nobody."""

    user: Name


class Offers(Struct):
    results: list[Offer]


@documented("POST", "Join, or add enemies", request=Joining, response=Newcomers, status=201)
@api_view(["POST"])
def add_combatants(request: Request, encounter_id: str) -> Response:
    asked = parse(request.data, Joining)
    seat = seat_at(request.user, encounter_id, asked.invite)
    if sum(map(bool, (asked.sheet is not None, asked.enemy, asked.book))) != 1:
        raise Refusal("Send one of a sheet, an enemy or a book.")
    if asked.book:
        ids = [combatants.join_with_book(seat, asked.book, asked.invite)]
    else:
        seat.require_gm()
        sheet = None if asked.enemy else parse(asked.sheet, seat.encounter.game.npcs.type, "sheet")
        with open_log(seat) as log:
            if asked.enemy:
                ids = combatants.add_from_bestiary(log, asked.enemy, asked.side, asked.hidden, asked.count)
            else:
                ids = combatants.add_npcs(log, sheet, asked.side, asked.hidden, asked.count)
    return Response(Newcomers(ids[0], ids), status=201)


@documented("DELETE", "Take every fallen NPC off the board", response=Receipt, status=201)
@api_view(["DELETE"])
def remove_fallen(request: Request, encounter_id: str) -> Response:
    return answer_with(write_once(seat_at(request.user, encounter_id), "", clear_fallen))


@documented("GET", "Read a combatant's sheet", response=Outline)
@documented("POST", "Bring in its book's newest approved revision", response=Receipt, status=201)
@api_view(["GET", "POST"])
def sheet_detail(request: Request, encounter_id: str, combatant: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    outline = see_sheet(seat, combatant)
    if outline is None:
        raise Http404
    if request.method == "GET":
        return Response(outline)
    return answer_with(write_once(seat, "", lambda log: combatants.bring_in_revision(log, combatant)))


@documented("PUT", "Hand a combatant to a member", request=Holder, status=204)
@api_view(["PUT"])
def set_player(request: Request, encounter_id: str, combatant: str) -> Response:
    hand_over(seat_at(request.user, encounter_id), combatant, parse(request.data, Holder).user)
    return Response(status=204)


@documented("PUT", "Name a stand-in", request=Holder, status=204)
@api_view(["PUT"])
def set_stand_in(request: Request, encounter_id: str, combatant: str) -> Response:
    name_stand_in(seat_at(request.user, encounter_id), combatant, parse(request.data, Holder).user)
    return Response(status=204)


@documented(
    "GET", "List what an actor can do now", response=Offers, query={"actor": "A combatant. A GM may leave it out."}
)
@api_view(["GET"])
def list_options(request: Request, encounter_id: str) -> Response:
    options = see_options(seat_at(request.user, encounter_id), request.GET.get("actor", ""))
    if not options:
        raise Http404
    return Response(Offers([shape_option(option) for option in options]))
