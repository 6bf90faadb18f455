"""The API's routes for rehearsals."""

from msgspec import Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from combat.insight import rehearsing
from combat.insight.lineup import Brief, Candidates, candidates_for
from combat.insight.rehearsing import SeenRehearsal, director_at
from config.api import documented
from rules.parsing import parse


class Rehearsals(Struct):
    results: list[SeenRehearsal]


@documented("GET", "List the latest rehearsals", response=Rehearsals)
@documented("POST", "Start a rehearsal", request=Brief, response=SeenRehearsal, status=201)
@api_view(["GET", "POST"])
def keep_rehearsals(request: Request, encounter_id: str) -> Response:
    seat = director_at(request.user, encounter_id)
    if request.method == "GET":
        return Response(Rehearsals(rehearsing.see_rehearsals(seat)))
    return Response(rehearsing.shape(rehearsing.start_rehearsal(seat, parse(request.data, Brief))), status=201)


@documented("GET", "List who can be picked for a rehearsal", response=Candidates)
@api_view(["GET"])
def list_candidates(request: Request, encounter_id: str) -> Response:
    return Response(candidates_for(director_at(request.user, encounter_id)))


@documented("GET", "Read a rehearsal, with what it has found so far", response=SeenRehearsal)
@api_view(["GET"])
def read_rehearsal(request: Request, encounter_id: str, rehearsal_id: str) -> Response:
    return Response(rehearsing.see_rehearsal(director_at(request.user, encounter_id), rehearsal_id))


@documented("POST", "Cancel a rehearsal", response=SeenRehearsal)
@api_view(["POST"])
def cancel_rehearsal(request: Request, encounter_id: str, rehearsal_id: str) -> Response:
    seat = director_at(request.user, encounter_id)
    rehearsing.cancel_rehearsal(seat, rehearsal_id)
    return Response(rehearsing.see_rehearsal(seat, rehearsal_id))
