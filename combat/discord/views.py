"""The GM's page for an encounter's Discord webhook."""

from django.http import HttpRequest, HttpResponse

from accounts.notices.views import webhook_detail
from combat.access import seat_at
from combat.discord.relay import encounter_feed


def encounter_webhook_detail(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = seat_at(request.user, encounter_id)
    return webhook_detail(request, encounter_feed(seat), "combat/discord/webhook.html", {"encounter": seat.encounter})
