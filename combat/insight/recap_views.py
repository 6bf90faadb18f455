"""The recap's pages and API routes."""

from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers
from msgspec import Meta, Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from combat.access import seat_at
from combat.insight.charts import plot_falls, plot_recap
from combat.pages.board import draw_board
from combat.pages.guards import guarded
from combat.seeing.recap import Hindsight, Luck, Recap, Still
from config.api import documented
from rules.parsing import parse

Ordinal = Annotated[int, Meta(ge=0, le=10**9)]
FIGHT = {"fight": "The fight's number, from 1, or 0 for the whole encounter. By default, the latest fight."}


class Where(Struct):
    fight: Ordinal | None = None
    post: Ordinal | None = None


def look_back(request: HttpRequest | Request, encounter_id: str) -> tuple[Hindsight, int | None]:
    seat = seat_at(request.user, encounter_id)
    where = parse({name: request.GET[name] for name in ("fight", "post") if request.GET.get(name)}, Where)
    return Hindsight(seat, where.fight), where.post


def frame(sight: Hindsight) -> dict[str, Any]:
    return {"encounter": sight.encounter, "sight": sight, "fights": range(1, sight.fights + 1)}


@require_safe
@vary_on_headers("HX-Target")
@guarded
def show_recap(request: HttpRequest, encounter_id: str) -> HttpResponse:
    sight, post = look_back(request, encounter_id)
    context = frame(sight)
    if sight.complete and sight.posts:
        still = sight.still(post)
        context |= {"still": still, "board": draw_board(sight.encounter, still.table)}
        if request.headers.get("HX-Target") == "still":
            return render(request, "combat/insight/still.html", context)
        context |= plot_recap(sight.recap())
    return render(request, "combat/insight/recap.html", context)


@require_safe
@guarded
def show_dice(request: HttpRequest, encounter_id: str) -> HttpResponse:
    sight, _ = look_back(request, encounter_id)
    luck = sight.luck()
    kinds = [
        (title, fairness, [(sample, plot_falls(sample)) for sample in fairness.by_size])
        for title, fairness in (("Rolled by this site", luck.rolled), ("Entered or imported", luck.entered))
        if fairness.count
    ]
    return render(request, "combat/insight/dice.html", frame(sight) | {"kinds": kinds})


@documented("GET", "Read a fight's recap", response=Recap, query=FIGHT)
@api_view(["GET"])
def read_recap(request: Request, encounter_id: str) -> Response:
    return Response(look_back(request, encounter_id)[0].recap())


@documented(
    "GET",
    "Read the board as it stood after a post",
    response=Still,
    query={**FIGHT, "post": "The post's number in that fight, from 1. By default, the last."},
)
@api_view(["GET"])
def read_still(request: Request, encounter_id: str) -> Response:
    sight, post = look_back(request, encounter_id)
    return Response(sight.still(post))


@documented("GET", "Set the dice that fell against fair dice", response=Luck, query=FIGHT)
@api_view(["GET"])
def read_luck(request: Request, encounter_id: str) -> Response:
    return Response(look_back(request, encounter_id)[0].luck())
