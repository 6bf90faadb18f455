"""The encounter as it stands, as one viewer sees it."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from characters.portraits import portrait_url
from combat.access import Seat
from combat.ledger import Ledger, Wait
from combat.models import Encounter
from combat.scenes import joined
from rules import engine
from rules.cache import SizedCache
from rules.common.board import Board
from rules.common.intents import Post
from rules.common.menu import END, Option, Weight
from rules.common.options import aside_options, gm_options
from rules.common.state import Scene, Viewer
from rules.outline import Outline
from rules.system import Game


class SeenBoard(Struct, frozen=True):
    board: Board
    # Combatant id -> address, for those that have one.
    portraits: dict[str, str]


def weigh(seen: SeenBoard) -> int:
    """Roughly, in bytes."""
    return sum(2_000 + 500 * len(place.card.incoming or ()) for place in seen.board.places)


BOARDS = SizedCache(megabytes=2, weigh=weigh)


def portraits_on(board: Board, game: Game, scene: Scene[Any]) -> dict[str, str]:
    """Combatant id -> storage name, for those on the board that have one."""
    cast = scene.state.combatants
    return {place.id: name for place in board.places if (name := joined(game, cast[place.id].sheet).portrait)}


def see_board(encounter: Encounter, scene: Scene[Any], viewer: Viewer) -> SeenBoard:
    game = encounter.game
    board = engine.show(game, scene, viewer)
    return SeenBoard(board, {id: portrait_url(name) for id, name in portraits_on(board, game, scene).items()})


def board_now(seat: Seat) -> SeenBoard:
    """Joined sheets never change, so the state's text and the viewer are all that a board depends on."""
    key = (seat.encounter.game, seat.encounter.state, seat.viewer)
    seen: SeenBoard | None = BOARDS.get(key)
    if seen is None:
        BOARDS.keep(key, seen := see_board(seat.encounter, seat.scene, seat.viewer))
    return seen


def seen_seq(seq: int, ledger: Ledger, viewer: Viewer) -> int:
    """The latest step that this viewer can see."""
    return seq if viewer.gm else ledger.heard_by(viewer)


def seen_waits(ledger: Ledger, viewer: Viewer) -> list[Wait]:
    return [wait for wait in ledger.waiting if not wait.hidden or viewer.hears((wait.id,))]


def actors_of(seat: Seat) -> list[str]:
    """The combatants that this person may act for."""
    return [one.id for one in seat.scene.state.present() if seat.viewer.runs(one)]


def see_options(seat: Seat, actor: str) -> list[Option]:
    """An actor's menu or, with no actor, the GM's or any other member's. Empty for anyone else's."""
    game, scene = seat.encounter.game, seat.scene
    if actor in actors_of(seat):
        options = [
            *late_prose_options(seat, actor),
            *engine.options(game, scene, actor, seat.viewer),
            *aside_options(scene.state, actor, seat.viewer),
        ]
        return list(map(as_hidden, options)) if scene.state.combatants[actor].hidden else options
    if seat.gm and not actor:
        return [*gm_options(game.fights, scene), *aside_options(scene.state, None, seat.viewer)]
    if seat.member and not actor:
        return [each for each in aside_options(scene.state, None, seat.viewer) if engine.is_open_talk(each.intent)]
    return []


def late_prose_options(seat: Seat, actor: str) -> list[Option]:
    ledger = seat.encounter.ledger
    cut, one = ledger.cut_short.get(actor), seat.scene.state.combatants[actor]
    # A GM who has ended a player's turn had the chance to write then.
    is_theirs = actor in seat.viewer.controls or actor not in ledger.players or one.down
    if not (cut and cut.post and is_theirs):
        return []
    label, detail = "Add to the last turn", "That turn was cut short. What you have written goes into its post."
    if cut.is_roll:
        label, detail = "Add to my roll", "What you have written goes into the same post as your last roll."
    weight: Weight = "plain" if any(wait.id == actor for wait in ledger.waiting) else "main"
    return [Option(label, Post(actor=actor, turn=True), END, detail=detail, weight=weight)]


def as_hidden(option: Option) -> Option:
    """Say so wherever prose can be sent for a combatant whom the players cannot see."""
    if option.group != END or (isinstance(option.intent, Post) and option.intent.secret):
        return option
    return replace(option, detail=f"{option.detail} Hidden: the players will not see this prose.".strip())


def see_sheet(seat: Seat, combatant: str) -> Outline | None:
    """None unless its numbers are open to this viewer."""
    one = seat.scene.state.combatants.get(combatant)
    if one is None or not (seat.viewer.sees(one) and seat.viewer.knows(one)):
        return None
    game = seat.encounter.game
    return (game.npcs if one.npc else game.books).outline(seat.scene.sheets[one.sheet])
