"""The API for an encounter's Discord webhook, and for setting the bot up."""

from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.notices.api import documented_webhook, webhook_detail
from combat.access import seat_at
from combat.discord.relay import encounter_feed
from combat.discord.setup import Setup, register_and_check, see_setup
from core.api import documented


@documented_webhook("an encounter's")
@api_view(["GET", "PUT", "DELETE"])
def encounter_webhook_detail(request: Request, encounter_id: str) -> Response:
    return webhook_detail(request, encounter_feed(seat_at(request.user, encounter_id)))


@documented("GET", "Read how far the Discord bot is set up (moderators)", response=Setup)
@documented("POST", "Register the bot's commands, and ask Discord what is wrong (moderators)", response=Setup)
@api_view(["GET", "POST"])
def setup_detail(request: Request) -> Response:
    return Response((register_and_check if request.method == "POST" else see_setup)(request.user))
