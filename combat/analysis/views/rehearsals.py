"""The pages for rehearsals."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from combat.analysis import rehearsals
from combat.analysis.charts import plot_findings
from combat.analysis.lineup import candidates_for, usual_opener
from combat.analysis.models import Status
from combat.analysis.rehearsal_form import fill_form, lay_out, read_form
from combat.analysis.rehearsals import director_at
from combat.views.guards import attempt
from rules.common.lines import percent
from rules.problems import Problem


def plan_rehearsal(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = director_at(request.user, encounter_id)

    def draw(problems: list[Problem]) -> HttpResponse:
        candidates, earlier = candidates_for(seat), rehearsals.see_rehearsals(seat)
        like = next((each.brief for each in earlier if each.id == request.GET.get("like")), None)
        context = {
            "encounter": seat.encounter,
            "problems": problems,
            "fighting": seat.scene.state.fighting,
            "earlier": [
                (each, Status(each.status).label, each.findings and percent(each.findings.party.chance))
                for each in earlier
            ],
            **lay_out(candidates, request.POST if problems else fill_form(candidates, like, usual_opener(seat))),
        }
        return render(request, "combat/analysis/rehearse.html", context)

    return attempt(request, lambda: rehearsals.start_rehearsal(seat, read_form(request.POST)).get_absolute_url(), draw)


def watch_rehearsal(request: HttpRequest, encounter_id: str, rehearsal_id: str) -> HttpResponse:
    """A POST cancels it."""
    seat = director_at(request.user, encounter_id)
    if request.method == "POST":
        rehearsals.cancel_rehearsal(seat, rehearsal_id)
        return redirect(request.path)
    rehearsal = rehearsals.see_rehearsal(seat, rehearsal_id)
    context = {"encounter": seat.encounter, "rehearsal": rehearsal, "found": rehearsal.findings}
    if rehearsal.findings:
        context |= plot_findings(rehearsal.findings)
    return render(request, "combat/analysis/rehearsal.html", context)
