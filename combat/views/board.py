"""The heading's and the board's HTML."""

from functools import lru_cache

from django.utils.safestring import SafeString

from characters.templatetags.books import portrait
from combat.access import Seat
from combat.models import Encounter
from combat.visibility.board import SeenBoard, actors_of
from combat.visibility.timers import is_stalled, timer_lines
from core.fragments import draw, render_fragment
from rules.cache import SizedCache
from rules.common.board import Board, Place


def draw_heading(seat: Seat, board: Board, actor: str, decided: bool) -> SafeString:
    encounter = seat.encounter
    fights = encounter.game.fights
    # With nobody in view to wait on, it is a hidden combatant's turn or the GM's answer is wanted.
    the_gm = (f"the {fights.gm_title}",) if board.round or encounter.ledger.gm_wanted else ()
    return draw(
        "combat/live/heading.jinja",
        id=encounter.id,
        title=encounter.title,
        game=encounter.game.name,
        archived=encounter.archived,
        phase=f"Round {board.round}" if board.round else "Downtime" if fights.has_turns else "",
        waiting=tuple(place.name for place in board.waiting_on) or the_gm,
        stalled=is_stalled(seat),
        pace=timer_lines(seat, actor),
        member=seat.member,
        gm=seat.gm,
        decided=decided,
        gm_title=fights.gm_title,
        unseated=seat.member and not (seat.gm or encounter.archived or actors_of(seat)),
        empty=not board.places,
        continued=seat.member and encounter.ledger.continued,
    )


def draw_links(seat: Seat) -> SafeString:
    encounter = seat.encounter
    return draw(
        "combat/live/links.jinja",
        id=encounter.id,
        ruleset=encounter.ruleset,
        archived=encounter.archived,
        member=seat.member,
        gm=seat.gm,
        has_turns=encounter.game.fights.has_turns,
    )


@lru_cache(maxsize=4_000)
def draw_face(name: str, picture: str) -> str:
    return render_fragment("combat/live/picture.jinja", address=picture) if picture else portrait("", name)


@SizedCache(megabytes=1)
def draw_place(place: Place, picture: str, encounter_id: str, ruleset: str) -> SafeString:
    face = draw_face(place.name, picture)
    return render_fragment(
        "combat/live/place.jinja", place=place, face=face, encounter_id=encounter_id, ruleset=ruleset
    )


def draw_board(encounter: Encounter, seen: SeenBoard, editable: bool = False) -> SafeString:
    """Each place is drawn by itself, so that a step costs only the places that it changed.

    A board that is `editable` has the GM's tools.
    """
    sides: dict[str, list[str]] = {}
    for place in seen.board.places:
        drawn = draw_place(place, seen.portraits.get(place.id, ""), encounter.id, encounter.ruleset)
        sides.setdefault(place.side, []).append(drawn)
    return draw(
        "combat/live/board.jinja",
        id=encounter.id,
        editable=editable,
        objectives=seen.board.objectives,
        failed=seen.board.failed,
        clocks=seen.board.clocks,
        warnings=seen.board.warnings,
        sides=tuple((side, tuple(places)) for side, places in sides.items()),
    )
