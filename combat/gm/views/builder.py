"""The builder, for an enemy in the encounter or one of its triggers."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.views.builder import edit_draft
from combat.access import Seat, gm_seat_at
from combat.gm.models import SceneDraft
from combat.gm.scene_drafts import finish_draft, open_enemy


def own_draft(request: HttpRequest, draft_id: str) -> tuple[Seat, SceneDraft]:
    """It holds the encounter's secrets, so its owner must still be a GM there."""
    draft = get_object_or_404(SceneDraft, id=draft_id, owner=request.user)
    seat = gm_seat_at(request.user, draft.encounter_id)
    draft.encounter, draft.owner = seat.encounter, seat.person
    return seat, draft


@require_POST
def edit_enemy(request: HttpRequest, encounter_id: str, combatant: str) -> HttpResponse:
    draft = open_enemy(gm_seat_at(request.user, encounter_id), combatant, "copies" in request.POST)
    return redirect("build_scene_draft", draft.id)


@never_cache
@login_required
def build_draft(request: HttpRequest, draft_id: str) -> HttpResponse:
    seat, draft = own_draft(request, draft_id)

    def finish() -> str:
        finish_draft(seat, draft)
        return reverse("triggers" if draft.about == draft.About.TRIGGER else "encounter", args=[seat.encounter.id])

    return edit_draft(request, draft, finish)


@require_safe
@login_required
def preview_draft(request: HttpRequest, draft_id: str) -> HttpResponse:
    seat, draft = own_draft(request, draft_id)
    context = {"encounter": seat.encounter, "draft": draft, "outline": draft.sheets.outline(draft.parsed)}
    return render(request, "combat/gm/preview.html", context)
