"""The pages for recaps."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from combat.analysis.charts import plot_falls, plot_recap
from combat.analysis.recap import FightReview
from combat.analysis.recap_query import review_for
from combat.views.board import draw_board


def describe_review(review: FightReview) -> dict[str, Any]:
    return {"encounter": review.encounter, "review": review, "fights": range(1, review.fights + 1)}


@require_safe
@vary_on_headers("HX-Target")
def show_recap(request: HttpRequest, encounter_id: str) -> HttpResponse:
    review, post = review_for(request, encounter_id)
    context = describe_review(review)
    if review.complete and review.posts:
        still = review.still(post)
        context |= {
            "still": still,
            "board": draw_board(review.encounter, still.table),
            "earlier": max(still.post - 1, 1),
            "later": min(still.post + 1, still.posts),
        }
        if request.htmx.target == "still":  # type: ignore[attr-defined]
            return render(request, "combat/analysis/still.html", context)
        context |= plot_recap(review.recap(), review.rank)
    return render(request, "combat/analysis/recap.html", context)


@require_safe
def show_dice(request: HttpRequest, encounter_id: str) -> HttpResponse:
    review, _ = review_for(request, encounter_id)
    luck = review.luck()
    kinds = [
        (title, fairness, [(sample, plot_falls(sample)) for sample in fairness.by_size])
        for title, fairness in (("Rolled by this site", luck.rolled), ("Entered or imported", luck.entered))
        if fairness.count
    ]
    return render(request, "combat/analysis/dice.html", describe_review(review) | {"kinds": kinds})
