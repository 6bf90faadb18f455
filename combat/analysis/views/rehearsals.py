"""The pages for rehearsals."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from combat.analysis import rehearsals
from combat.analysis.charts import plot_findings
from combat.analysis.forms import RehearsalForm
from combat.analysis.lineup import candidates_for, usual_opener
from combat.analysis.models import Status
from combat.analysis.rehearsals import rehearsal_seat_at
from combat.analysis.suggested_hp import apply_suggested_hp
from combat.idempotency import form_key
from core.refusals import form_for, render_form, show_refusal
from rules.common.lines import percent


def plan_rehearsal(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = rehearsal_seat_at(request.user, encounter_id)
    form = form_for(request, RehearsalForm)
    if form.is_valid():
        with show_refusal(request, form):
            return redirect(rehearsals.start_rehearsal(seat, form.setup()))
    candidates, earlier = candidates_for(seat), rehearsals.see_rehearsals(seat)
    like = next((each.brief for each in earlier if each.id == request.GET.get("like")), None)
    form.initial = RehearsalForm.initial_for(candidates, like, usual_opener(seat))
    context = {
        "encounter": seat.encounter,
        "fighting": seat.scene.state.fighting,
        "earlier": [
            (each, Status(each.status).label, each.findings and percent(each.findings.party.chance)) for each in earlier
        ],
        **form.group_by_source(candidates),
    }
    return render_form(request, "combat/analysis/rehearse.html", form, context)


def watch_rehearsal(request: HttpRequest, encounter_id: str, rehearsal_id: str) -> HttpResponse:
    """A POST cancels it, or applies its suggestion."""
    seat = rehearsal_seat_at(request.user, encounter_id)
    if "apply" in request.POST:
        with show_refusal(request):
            apply_suggested_hp(seat, rehearsal_id, form_key(request.POST, rehearsal_id))
            messages.success(request, "The enemies have the suggested HP.")
            return redirect(seat.encounter)
        return redirect(request.path)
    if request.method == "POST":
        rehearsals.cancel_rehearsal(seat, rehearsal_id)
        return redirect(request.path)
    rehearsal = rehearsals.see_rehearsal(seat, rehearsal_id)
    context = {"encounter": seat.encounter, "rehearsal": rehearsal, "found": rehearsal.findings}
    if rehearsal.findings:
        context |= plot_findings(rehearsal.findings)
    return render(request, "combat/analysis/rehearsal.html", context)
