"""A post, its blocks for the forum and its status cards."""

from msgspec import Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import profile_of
from combat.access import seat_at
from combat.forum import quotes, status_cards
from combat.forum.copied_posts import Block, post_block, status_block
from combat.forum.flavours import FLAVOUR, asked_flavour, flavour_for, wants_prose
from combat.forum.transcripts.source import link_to_rolls
from combat.forum.whole_posts import CopiedPost, last_post_of, whole_post
from combat.services import prose_edits
from combat.visibility.log import SeenStep
from combat.visibility.posts import find_post
from core.api import documented
from rules.parsing import parse


class WholePost(Struct):
    """`link` is where anyone can check its rolls. `history` is its earlier prose, newest first."""

    id: str
    talk: bool
    link: str
    steps: list[SeenStep]
    history: list[prose_edits.Earlier]


@documented("GET", "Read a post, with its earlier prose", response=WholePost)
@api_view(["GET"])
def read_post(request: Request, encounter_id: str, post_id: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    post = find_post(seat.encounter, seat.viewer, post_id)
    history = prose_edits.history_of(seat, post)
    return Response(WholePost(post.id, post.talk, link_to_rolls(post), post.steps, history))


@documented(
    "GET",
    "Get a post for the forum",
    response=CopiedPost,
    query={"prose": "true for the whole post, in the caller's template. Otherwise its rolls and status.", **FLAVOUR},
)
@api_view(["GET"])
def copy_post(request: Request, encounter_id: str, post_id: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    if wants_prose(request):
        return Response(whole_post(seat, post_id, asked_flavour(request)))
    return Response(CopiedPost(post_block(seat, post_id, flavour_for(request))))


@documented("GET", "Get a combatant's last post for the forum, whole", response=CopiedPost, query=FLAVOUR)
@api_view(["GET"])
def copy_last_post(request: Request, encounter_id: str, combatant: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    return Response(whole_post(seat, last_post_of(seat, combatant), asked_flavour(request)))


@documented("GET", "Quote a post, in the caller's own markup", response=Block)
@api_view(["GET"])
def quote_post(request: Request, encounter_id: str, post_id: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    return Response(Block(quotes.quote_post(seat, post_id, profile_of(request.user).markup)))


@documented("GET", "Get the round's status for the forum", response=Block, query={"post": "As of a post.", **FLAVOUR})
@api_view(["GET"])
def copy_status(request: Request, encounter_id: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    return Response(Block(status_block(seat, request.GET.get("post", ""), flavour_for(request))))


@documented("GET", "List status cards", response=status_cards.SeenCards, query={"post": "Only this post's.", **FLAVOUR})
@documented(
    "POST",
    "Make a status card",
    request=status_cards.AskedCard,
    response=status_cards.SeenCard,
    status=201,
    query=FLAVOUR,
)
@documented("DELETE", "Revoke every status card, as a GM", status=204)
@api_view(["GET", "POST", "DELETE"])
def card_list(request: Request, encounter_id: str) -> Response:
    seat, flavour = seat_at(request.user, encounter_id), flavour_for(request)
    if request.method == "GET":
        return Response(status_cards.SeenCards(status_cards.list_cards(seat, flavour, request.GET.get("post", ""))))
    if request.method == "DELETE":
        status_cards.revoke_all_cards(seat)
        return Response(status=204)
    card = status_cards.make_card(seat, parse(request.data, status_cards.AskedCard))
    return Response(status_cards.see_card(seat, card, flavour), status=201)


@documented("DELETE", "Revoke a status card", status=204)
@api_view(["DELETE"])
def revoke_card(request: Request, encounter_id: str, card_id: str) -> Response:
    status_cards.revoke_card(seat_at(request.user, encounter_id), card_id)
    return Response(status=204)
