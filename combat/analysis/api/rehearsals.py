"""The API's routes for rehearsals."""

from msgspec import Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from combat.analysis import rehearsals
from combat.analysis.lineup import Candidates, RehearsalSetup, candidates_for
from combat.analysis.rehearsals import SeenRehearsal, rehearsal_seat_at
from combat.analysis.suggested_hp import apply_suggested_hp
from combat.api.steps import KEY, Receipt, answer_with
from combat.idempotency import header_key
from core.api import documented
from rules.parsing import parse


class Rehearsals(Struct):
    results: list[SeenRehearsal]


@documented("GET", "List the latest rehearsals", response=Rehearsals)
@documented("POST", "Start a rehearsal", request=RehearsalSetup, response=SeenRehearsal, status=201)
@api_view(["GET", "POST"])
def rehearsal_list(request: Request, encounter_id: str) -> Response:
    seat = rehearsal_seat_at(request.user, encounter_id)
    if request.method == "GET":
        return Response(Rehearsals(rehearsals.see_rehearsals(seat)))
    return Response(rehearsals.shape(rehearsals.start_rehearsal(seat, parse(request.data, RehearsalSetup))), status=201)


@documented("GET", "List who can be picked for a rehearsal", response=Candidates)
@api_view(["GET"])
def list_candidates(request: Request, encounter_id: str) -> Response:
    return Response(candidates_for(rehearsal_seat_at(request.user, encounter_id)))


@documented("GET", "Read a rehearsal, with what it has found so far", response=SeenRehearsal)
@api_view(["GET"])
def read_rehearsal(request: Request, encounter_id: str, rehearsal_id: str) -> Response:
    return Response(rehearsals.see_rehearsal(rehearsal_seat_at(request.user, encounter_id), rehearsal_id))


@documented("POST", "Cancel a rehearsal", response=SeenRehearsal)
@api_view(["POST"])
def cancel_rehearsal(request: Request, encounter_id: str, rehearsal_id: str) -> Response:
    seat = rehearsal_seat_at(request.user, encounter_id)
    rehearsals.cancel_rehearsal(seat, rehearsal_id)
    return Response(rehearsals.see_rehearsal(seat, rehearsal_id))


@documented("POST", "Give the enemies the suggested HP", response=Receipt, status=201, headers=KEY)
@api_view(["POST"])
def apply_suggestion(request: Request, encounter_id: str, rehearsal_id: str) -> Response:
    seat = rehearsal_seat_at(request.user, encounter_id)
    return answer_with(apply_suggested_hp(seat, rehearsal_id, header_key(request)))
