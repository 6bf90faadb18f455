"""A post: its blocks, its prose and its status cards."""

from msgspec import Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from combat.access import seat_at
from combat.bridge import cards, editing, moderating
from combat.bridge.blocks import Block, post_block, status_block
from combat.bridge.finding import find_post, find_step
from combat.bridge.flavours import FLAVOUR, flavour_for
from combat.bridge.transcripts.reading import link_to_rolls
from combat.prose import render_prose
from combat.seeing.story import SeenStep
from config.accounts.models import profile_of
from config.api import documented
from rules.parsing import parse


class WholePost(Struct):
    """`link` is where anyone can check its rolls. `history` is its earlier prose, newest first."""

    id: str
    talk: bool
    link: str
    steps: list[SeenStep]
    history: list[editing.Earlier]


class Preview(Struct):
    html: str


@documented("GET", "Read a post, with its earlier prose", response=WholePost)
@api_view(["GET"])
def read_post(request: Request, encounter_id: str, post_id: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    post = find_post(seat.encounter, seat.viewer, post_id)
    return Response(WholePost(post.id, post.talk, link_to_rolls(post), post.steps, editing.history_of(post)))


@documented("GET", "Get a post's block for the forum", response=Block, query=FLAVOUR)
@api_view(["GET"])
def copy_post(request: Request, encounter_id: str, post_id: str) -> Response:
    return Response(Block(post_block(seat_at(request.user, encounter_id), post_id, flavour_for(request))))


@documented("GET", "Get the round's status for the forum", response=Block, query={"post": "As of a post.", **FLAVOUR})
@api_view(["GET"])
def copy_status(request: Request, encounter_id: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    return Response(Block(status_block(seat, request.GET.get("post", ""), flavour_for(request))))


@documented("POST", "Preview prose", request=editing.Typed, response=Preview)
@api_view(["POST"])
def preview_prose(request: Request) -> Response:
    typed = parse(request.data, editing.Typed)
    return Response(Preview(render_prose(typed.text, typed.markup or profile_of(request.user).markup).html))


@documented("PUT", "Edit your prose", request=editing.Typed, response=SeenStep)
@documented("DELETE", "Remove prose, as a moderator", status=204)
@api_view(["PUT", "DELETE"])
def keep_prose(request: Request, encounter_id: str, seq: int) -> Response:
    seat = seat_at(request.user, encounter_id)
    if request.method == "DELETE":
        moderating.remove_prose(seat, seq)
        return Response(status=204)
    editing.edit_prose(seat, seq, parse(request.data, editing.Typed))
    return Response(find_step(seat, seq)[1])


@documented("POST", "Report prose to the moderators", request=moderating.Complaint, status=204)
@api_view(["POST"])
def report_prose(request: Request, encounter_id: str, seq: int) -> Response:
    moderating.report_prose(seat_at(request.user, encounter_id), seq, parse(request.data, moderating.Complaint))
    return Response(status=204)


@documented("GET", "List reported prose, as a moderator", response=moderating.SeenReports)
@api_view(["GET"])
def list_reports(request: Request) -> Response:
    return Response(moderating.list_reports(request.user))


@documented("POST", "Remove reported prose, or let it stand", request=moderating.Verdict, status=204)
@api_view(["POST"])
def judge_report(request: Request, report_id: int) -> Response:
    moderating.judge_report(request.user, report_id, parse(request.data, moderating.Verdict))
    return Response(status=204)


@documented("GET", "List status cards", response=cards.SeenCards, query={"post": "Only this post's.", **FLAVOUR})
@documented("POST", "Make a status card", request=cards.AskedCard, response=cards.SeenCard, status=201, query=FLAVOUR)
@documented("DELETE", "Revoke every status card, as a GM", status=204)
@api_view(["GET", "POST", "DELETE"])
def keep_cards(request: Request, encounter_id: str) -> Response:
    seat, flavour = seat_at(request.user, encounter_id), flavour_for(request)
    if request.method == "GET":
        return Response(cards.SeenCards(cards.list_cards(seat, flavour, request.GET.get("post", ""))))
    if request.method == "DELETE":
        cards.revoke_all_cards(seat)
        return Response(status=204)
    card = cards.make_card(seat, parse(request.data, cards.AskedCard))
    return Response(cards.see_card(seat, card, flavour), status=201)


@documented("DELETE", "Revoke a status card", status=204)
@api_view(["DELETE"])
def revoke_card(request: Request, encounter_id: str, card_id: str) -> Response:
    cards.revoke_card(seat_at(request.user, encounter_id), card_id)
    return Response(status=204)
