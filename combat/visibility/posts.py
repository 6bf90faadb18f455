"""Fetching a post or a step as someone may see it."""

from django.http import Http404

from combat.access import Seat
from combat.models import Encounter, Step
from combat.scenes import scene_at
from combat.visibility.board import see_board
from combat.visibility.log import SeenPost, SeenStep, posts_for, see_posts, see_step, steps_for
from rules.common.board import Board
from rules.common.state import SPECTATOR, Viewer
from rules.problems import Refusal


def find_post(encounter: Encounter, viewer: Viewer, post_id: str) -> SeenPost:
    for post in see_posts(encounter, viewer, [post_id]):
        return post
    raise Http404


def find_open_post(seat: Seat, post_id: str) -> SeenPost:
    """The post as all players see it, whoever asks: what is made from it will be shown to them."""
    for post in see_posts(seat.encounter, SPECTATOR, [post_id]):
        return post
    find_post(seat.encounter, seat.viewer, post_id)
    raise Refusal("This post is secret, so there is nothing in it for the forum.")


def latest_open_post(encounter: Encounter) -> str:
    """Its id, or "" if there is none yet."""
    return posts_for(encounter, SPECTATOR).values_list("id", flat=True).first() or ""


def open_board_at(encounter: Encounter, seq: int) -> Board:
    return see_board(encounter, scene_at(encounter, seq), SPECTATOR).board


def find_step(seat: Seat, seq: int) -> tuple[Step, SeenStep]:
    step = steps_for(seat.encounter, seat.viewer).filter(seq=seq).first()
    if step is None:
        raise Http404
    return step, see_step(seat.encounter.game, step, seat.viewer)
