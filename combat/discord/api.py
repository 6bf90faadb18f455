"""The API for an encounter's Discord webhook."""

from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.notices.api import documented_webhook, webhook_detail
from combat.access import seat_at
from combat.discord.relay import encounter_feed


@documented_webhook("an encounter's")
@api_view(["GET", "PUT", "DELETE"])
def encounter_webhook_detail(request: Request, encounter_id: str) -> Response:
    return webhook_detail(request, encounter_feed(seat_at(request.user, encounter_id)))
