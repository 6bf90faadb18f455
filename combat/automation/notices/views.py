"""The GM's button for nudging."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from combat.access import seat_at
from combat.automation.notices.nudges import nudge
from rules.problems import Refusal


@require_POST
def nudge_player(request: HttpRequest, encounter_id: str) -> HttpResponse:
    try:
        name = nudge(seat_at(request.user, encounter_id), request.POST.get("combatant", ""))
    except Refusal as refusal:
        messages.warning(request, str(refusal))
    else:
        messages.success(request, f"You nudged {name}'s player.")
    return redirect("home")
