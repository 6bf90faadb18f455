"""The API's routes for recaps."""

from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from combat.analysis.recap import Luck, Recap, Still
from combat.analysis.recap_query import review_for
from core.api import documented

FIGHT = {"fight": "The fight's number, from 1, or 0 for the whole encounter. By default, the latest fight."}


@documented("GET", "Read a fight's recap", response=Recap, query=FIGHT)
@api_view(["GET"])
def read_recap(request: Request, encounter_id: str) -> Response:
    return Response(review_for(request, encounter_id)[0].recap())


@documented(
    "GET",
    "Read the board as it stood after a post",
    response=Still,
    query={**FIGHT, "post": "The post's number in that fight, from 1. By default, the last."},
)
@api_view(["GET"])
def read_still(request: Request, encounter_id: str) -> Response:
    review, post = review_for(request, encounter_id)
    return Response(review.still(post))


@documented("GET", "Set the dice that fell against fair dice", response=Luck, query=FIGHT)
@api_view(["GET"])
def read_luck(request: Request, encounter_id: str) -> Response:
    return Response(review_for(request, encounter_id)[0].luck())
