"""The API for nudging."""

from msgspec import Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from combat.access import gm_seat_at
from combat.automation.notices.nudges import nudge
from core.api import documented
from rules.limits import Name
from rules.parsing import parse


class Nudging(Struct, forbid_unknown_fields=True):
    combatant: Name


@documented("POST", "Nudge the player of a combatant whose turn it is (GM)", request=Nudging, status=204)
@api_view(["POST"])
def nudge_player(request: Request, encounter_id: str) -> Response:
    nudge(gm_seat_at(request.user, encounter_id), parse(request.data, Nudging).combatant)
    return Response(status=204)
