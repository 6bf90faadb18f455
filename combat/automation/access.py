"""Fetching and authorising: a game's tactics, and a combatant that someone may give them to."""

from typing import Any

from django.http import Http404

from combat.access import Seat
from combat.ledger import Ledger
from combat.models import Encounter
from rules.common.state import GM, Combatant, Viewer
from rules.problems import Forbidden, Refusal
from rules.tactics import Tactics, tactics_of


def tactics_at(encounter: Encounter) -> Tactics[Any]:
    if tactics := tactics_of(encounter.game):
        return tactics
    raise Refusal(f"The {encounter.game.name} has no turns, so there is nothing to plan or order.")


def run_by(seat: Seat, combatant: str) -> Combatant:
    one: Combatant | None = seat.scene.state.combatants.get(combatant)
    if one is None or one.left or not seat.viewer.sees(one):
        raise Http404
    if not seat.viewer.runs(one):
        raise Forbidden(f"You do not play {one.name}.")
    tactics_at(seat.encounter)
    return one


def eyes_of(ledger: Ledger, combatant: str) -> Viewer:
    """What its standing orders may know: no more than its player does."""
    return Viewer(controls=ledger.controls(ledger.players[combatant])) if combatant in ledger.players else GM
