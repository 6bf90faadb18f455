"""The API for nudging and for an encounter's Discord webhook."""

from msgspec import Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.notices.api import documented_webhook, webhook_detail
from combat.access import gm_seat_at, seat_at
from combat.automation.notices.nudges import nudge
from combat.discord.relay import encounter_feed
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


@documented_webhook("an encounter's")
@api_view(["GET", "PUT", "DELETE"])
def encounter_webhook_detail(request: Request, encounter_id: str) -> Response:
    return webhook_detail(request, encounter_feed(seat_at(request.user, encounter_id)))
