"""The pages for recaps."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from combat.analysis.charts import plot_falls, plot_recap
from combat.analysis.recap import Hindsight
from combat.analysis.recap_query import look_back
from combat.views.board import draw_board


def frame(sight: Hindsight) -> dict[str, Any]:
    return {"encounter": sight.encounter, "sight": sight, "fights": range(1, sight.fights + 1)}


@require_safe
@vary_on_headers("HX-Target")
def show_recap(request: HttpRequest, encounter_id: str) -> HttpResponse:
    sight, post = look_back(request, encounter_id)
    context = frame(sight)
    if sight.complete and sight.posts:
        still = sight.still(post)
        context |= {"still": still, "board": draw_board(sight.encounter, still.table)}
        if request.headers.get("HX-Target") == "still":
            return render(request, "combat/analysis/still.html", context)
        context |= plot_recap(sight.recap(), sight.rank)
    return render(request, "combat/analysis/recap.html", context)


@require_safe
def show_dice(request: HttpRequest, encounter_id: str) -> HttpResponse:
    sight, _ = look_back(request, encounter_id)
    luck = sight.luck()
    kinds = [
        (title, fairness, [(sample, plot_falls(sample)) for sample in fairness.by_size])
        for title, fairness in (("Rolled by this site", luck.rolled), ("Entered or imported", luck.entered))
        if fairness.count
    ]
    return render(request, "combat/analysis/dice.html", frame(sight) | {"kinds": kinds})
