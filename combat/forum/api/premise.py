"""An encounter's premise, and its thread's address."""

from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from combat.access import seat_at
from combat.forum.premise import PremiseChanges, SeenPremise, change_premise, see_premise
from core.api import documented
from rules.parsing import parse


@documented("GET", "Read the story so far, and the forum thread's address", response=SeenPremise)
@documented("PATCH", "Change either, as a GM", request=PremiseChanges, response=SeenPremise)
@api_view(["GET", "PATCH"])
def premise_detail(request: Request, encounter_id: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    if request.method == "PATCH":
        change_premise(seat, parse(request.data, PremiseChanges))
    return Response(see_premise(seat.encounter))
