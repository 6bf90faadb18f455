"""A post: its blocks, its prose and its status cards."""

from msgspec import Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import profile_of
from combat.access import seat_at
from combat.forum import status_cards
from combat.forum.copied_posts import Block, post_block, status_block
from combat.forum.flavours import FLAVOUR, flavour_for
from combat.forum.transcripts.source import link_to_rolls
from combat.prose import render_prose
from combat.services import prose_edits, reports
from combat.visibility.log import SeenStep
from combat.visibility.posts import find_post, find_step
from core.api import documented
from rules.parsing import parse


class WholePost(Struct):
    """`link` is where anyone can check its rolls. `history` is its earlier prose, newest first."""

    id: str
    talk: bool
    link: str
    steps: list[SeenStep]
    history: list[prose_edits.Earlier]


class Preview(Struct):
    html: str


@documented("GET", "Read a post, with its earlier prose", response=WholePost)
@api_view(["GET"])
def read_post(request: Request, encounter_id: str, post_id: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    post = find_post(seat.encounter, seat.viewer, post_id)
    return Response(WholePost(post.id, post.talk, link_to_rolls(post), post.steps, prose_edits.history_of(post)))


@documented("GET", "Get a post's block for the forum", response=Block, query=FLAVOUR)
@api_view(["GET"])
def copy_post(request: Request, encounter_id: str, post_id: str) -> Response:
    return Response(Block(post_block(seat_at(request.user, encounter_id), post_id, flavour_for(request))))


@documented("GET", "Get the round's status for the forum", response=Block, query={"post": "As of a post.", **FLAVOUR})
@api_view(["GET"])
def copy_status(request: Request, encounter_id: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    return Response(Block(status_block(seat, request.GET.get("post", ""), flavour_for(request))))


@documented("POST", "Preview prose", request=prose_edits.Typed, response=Preview)
@api_view(["POST"])
def preview_prose(request: Request) -> Response:
    typed = parse(request.data, prose_edits.Typed)
    return Response(Preview(render_prose(typed.text, typed.markup or profile_of(request.user).markup).html))


@documented("PUT", "Edit your prose", request=prose_edits.Typed, response=SeenStep)
@documented("DELETE", "Remove prose, as a moderator", status=204)
@api_view(["PUT", "DELETE"])
def prose_detail(request: Request, encounter_id: str, seq: int) -> Response:
    seat = seat_at(request.user, encounter_id)
    if request.method == "DELETE":
        reports.remove_prose(seat, seq)
        return Response(status=204)
    prose_edits.edit_prose(seat, seq, parse(request.data, prose_edits.Typed))
    return Response(find_step(seat, seq)[1])


@documented("POST", "Report prose to the moderators", request=reports.Complaint, status=204)
@api_view(["POST"])
def report_prose(request: Request, encounter_id: str, seq: int) -> Response:
    reports.report_prose(seat_at(request.user, encounter_id), seq, parse(request.data, reports.Complaint))
    return Response(status=204)


@documented("GET", "List reported prose, as a moderator", response=reports.SeenReports)
@api_view(["GET"])
def list_reports(request: Request) -> Response:
    return Response(reports.list_reports(request.user))


@documented("POST", "Remove reported prose, or let it stand", request=reports.Verdict, status=204)
@api_view(["POST"])
def judge_report(request: Request, report_id: int) -> Response:
    reports.judge_report(request.user, report_id, parse(request.data, reports.Verdict))
    return Response(status=204)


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
