"""The encounter as it stands, as one viewer sees it."""

from typing import Any

from msgspec import Struct

from characters.portraits import portrait_url
from combat.access import Seat
from combat.ledger import Ledger, Wait
from combat.models import Encounter
from combat.scenes import joined
from rules import engine
from rules.outline import Outline
from rules.system import Game
from rules.table.board import Board
from rules.table.menu import Option
from rules.table.options import aside_options, gm_options
from rules.table.state import Scene, Viewer


class Table(Struct, frozen=True):
    board: Board
    # Combatant id -> address, for those that have one.
    portraits: dict[str, str]


def portraits_on(board: Board, game: Game, scene: Scene[Any]) -> dict[str, str]:
    """Combatant id -> storage name, for those on the board that have one."""
    cast = scene.state.combatants
    return {place.id: name for place in board.places if (name := joined(game, cast[place.id].sheet).portrait)}


def see_table(encounter: Encounter, scene: Scene[Any], viewer: Viewer) -> Table:
    game = encounter.game
    board = engine.show(game, scene, viewer)
    return Table(board, {id: portrait_url(name) for id, name in portraits_on(board, game, scene).items()})


def seen_seq(seq: int, ledger: Ledger, viewer: Viewer) -> int:
    """The latest step that this viewer can see."""
    return seq if viewer.gm else ledger.heard_by(viewer)


def seen_waits(ledger: Ledger, viewer: Viewer) -> list[Wait]:
    return [wait for wait in ledger.waiting if not wait.hidden or viewer.hears((wait.id,))]


def actors_of(seat: Seat) -> list[str]:
    """The combatants that this person may act for."""
    return [one.id for one in seat.scene.state.present() if seat.viewer.runs(one)]


def see_options(seat: Seat, actor: str) -> list[Option]:
    """An actor's menu or, with no actor, the GM's. Empty for anyone else's."""
    game, scene = seat.encounter.game, seat.scene
    if actor in actors_of(seat):
        return [*engine.options(game, scene, actor, seat.viewer), *aside_options(scene.state, actor, seat.viewer)]
    if seat.gm and not actor:
        return [*gm_options(game.fights, scene), *aside_options(scene.state, None, seat.viewer)]
    return []


def see_sheet(seat: Seat, combatant: str) -> Outline | None:
    """None unless its numbers are open to this viewer."""
    one = seat.scene.state.combatants.get(combatant)
    if one is None or not (seat.viewer.sees(one) and seat.viewer.knows(one)):
        return None
    game = seat.encounter.game
    return (game.npcs if one.npc else game.books).outline(seat.scene.sheets[one.sheet])
