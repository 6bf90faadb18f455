"""The GM's pages for nudging and for Discord."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from combat.access import seat_at
from combat.notifying.nudging import nudge
from combat.notifying.relaying import encounter_feed
from combat.pages.guards import guarded
from config.notices.pages import keep_webhook
from rules.problems import Refusal


@guarded
@require_POST
def nudge_player(request: HttpRequest, encounter_id: str) -> HttpResponse:
    try:
        name = nudge(seat_at(request.user, encounter_id), request.POST.get("combatant", ""))
    except Refusal as refusal:
        messages.warning(request, str(refusal))
    else:
        messages.success(request, f"You nudged {name}'s player.")
    return redirect("home")


@guarded
def keep_encounter_webhook(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = seat_at(request.user, encounter_id)
    return keep_webhook(request, encounter_feed(seat), "notices/encounter_webhook.html", {"encounter": seat.encounter})
