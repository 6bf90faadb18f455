"""The encounter page's offer of a newly approved revision."""

from combat.access import Seat
from core.fragments import draw


def draw_offer(seat: Seat, actor: str) -> str:
    """Only between fights, when it can be brought in."""
    state = seat.scene.state
    if not actor or state.fighting or seat.encounter.archived:
        return ""
    if state.combatants[actor].sheet not in seat.encounter.ledger.outdated_sheets:
        return ""
    name = state.combatants[actor].name
    return draw("combat/newer_revision.jinja", encounter_id=seat.encounter.id, actor=actor, name=name)
