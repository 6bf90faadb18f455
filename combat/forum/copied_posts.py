"""The blocks that people paste into a forum or Discord. They hold only what every player may see."""

from typing import NamedTuple

from msgspec import Struct

from accounts.notices.discord import CONTENT_LENGTH, length_of
from combat.access import Seat
from combat.forum.addresses import address_of
from combat.forum.wording import line_break, spell_board, spell_place, spell_round, spell_step
from combat.models import Step
from combat.states import unpacked
from combat.visibility.log import SeenPost
from combat.visibility.posts import find_open_post, latest_open_post, open_board_at
from combat.visibility.wording import cast_and_events
from core.markup.escape import MARKDOWN, bold, italic, link
from rules import engine
from rules.common.lines import plural
from rules.common.state import SPECTATOR
from rules.common.wording import Reader
from rules.system import Game


class Block(Struct):
    text: str


class BlockLines(NamedTuple):
    """The parts of a post's block, in one flavour."""

    round: int
    title: str
    rolls: list[str]
    status: list[str]
    link: list[str]


class NotingReader(Reader):
    """It notes whom the lines name. Searching their words would find Orc 1 in “Orc 12”, and Ash in “Ash Cloud”."""

    named: set[str] = set()

    def name(self, id: str) -> str:
        if id in self.cast and self.viewer.sees(self.cast[id]):
            self.named.add(id)
        return super().name(id)


def named_in(game: Game, post: SeenPost) -> set[str]:
    named: set[str] = set()
    steps = Step.objects.filter(post=post.id, audience=None, seq__in=[step.seq for step in post.steps])
    for step in unpacked(steps.order_by("seq")):
        cast, events = cast_and_events(game, step)
        reader = NotingReader(SPECTATOR, cast.combatants, cast.settings, named=named)
        engine.word(game, events, reader)
    return named


def post_block(seat: Seat, post_id: str, flavour: str) -> str:
    block = block_lines(seat, find_open_post(seat, post_id), flavour)
    return fit([[block.title], block.rolls, block.status], block.link, flavour)


def block_lines(seat: Seat, post: SeenPost, flavour: str) -> BlockLines:
    board = open_board_at(seat.encounter, post.last.seq)
    actors = {step.actor for step in post.steps}
    named = actors | named_in(seat.encounter.game, post)
    involved = [place for place in board.places if place.id in named]
    names = ", ".join(post.names[:6]) + (" and others" if len(post.names) > 6 else "")
    # The step that ends a round has begun the next, so the round is read as the post opened.
    opening = open_board_at(seat.encounter, post.steps[0].seq - 1)
    title = " · ".join(filter(None, [names, spell_round(opening), post.manner]))
    lines = [line for step in post.steps for line in spell_step(step, flavour)]
    statuses = [spell_place(place, flavour) for place in sorted(involved, key=lambda place: place.id not in actors)]
    check = [link("Check the rolls", address_of("check_rolls", post.id), flavour)] if post.has_dice else []
    return BlockLines(opening.round, bold(title, flavour), lines, statuses, check)


def status_block(seat: Seat, post_id: str, flavour: str) -> str:
    """As of a post or, with none, now."""
    encounter = seat.encounter
    post_id = post_id or latest_open_post(encounter)
    board = open_board_at(encounter, find_open_post(seat, post_id).last.seq if post_id else 0)
    title = bold(" · ".join(filter(None, [encounter.title, spell_round(board)])), flavour)
    ending = [link("The encounter", address_of("encounter", encounter.id), flavour)]
    return fit([[title], spell_board(board, flavour)], ending, flavour)


def fit(parts: list[list[str]], ending: list[str], flavour: str) -> str:
    """For Discord, whole lines go from the end of the longest part until it fits. The ending always stays."""
    parts = [[line for line in part if line] for part in parts]
    left_out = 0
    if flavour == MARKDOWN and sum(map(weigh, [*parts, ending])) > CONTENT_LENGTH:
        room = CONTENT_LENGTH - weigh([*ending, omission(100_000, flavour)])
        weights = [weigh(part) for part in parts]
        while sum(weights) > room:
            longest = weights.index(max(weights))
            weights[longest] -= weigh([parts[longest].pop()])
            left_out += 1
    notes = [omission(left_out, flavour)] if left_out else []
    return line_break(flavour).join(line for part in (*parts, notes, ending) for line in part)


def omission(count: int, flavour: str) -> str:
    return italic(f"{plural(count, 'more line')} did not fit.", flavour)


def weigh(lines: list[str]) -> int:
    """As Discord counts, with each line's break."""
    return sum(length_of(line) + len(line_break(MARKDOWN)) for line in lines)
