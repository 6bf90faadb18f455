"""The GM's button for nudging."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from combat.access import seat_at
from combat.automation.notices.nudges import nudge
from core.refusals import show_refusal


@require_POST
def nudge_player(request: HttpRequest, encounter_id: str) -> HttpResponse:
    with show_refusal(request):
        name = nudge(seat_at(request.user, encounter_id), request.POST.get("combatant", ""))
        messages.success(request, f"You nudged {name}'s player.")
    return redirect("home")
