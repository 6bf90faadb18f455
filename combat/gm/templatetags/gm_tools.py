"""The GM's tools on a combatant's own page."""

from typing import Any

from django.template import Library

from combat.access import Seat
from combat.gm.grid_forms import RowForm, conditions_at
from rules.common.board import Place

register = Library()


@register.inclusion_tag("combat/gm/combatant_tools.html")
def combatant_tools(seat: Seat, place: Place) -> dict[str, Any]:
    state = seat.scene.state
    copies = sum(one.sheet == state.combatants[place.id].sheet for one in state.present())
    row = RowForm(seat, place, conditions_at(seat))
    return {"encounter": seat.encounter, "place": place, "row": row, "copies": copies}
