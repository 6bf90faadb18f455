"""Which characters are in which encounters. The state is what says so, since a join can be undone."""

from typing import NamedTuple

from django.db.models import Q

from characters.models import Book
from combat.access import Seat
from combat.models import Encounter, JoinedSheet
from community.summaries import LONG_COLUMNS
from rules.common.state import Combatant
from rules.storage import COMMON_STATE


class Appearance(NamedTuple):
    """A character that left and came back is more than one combatant."""

    encounter: Encounter
    combatants: list[Combatant]

    @property
    def present(self) -> Combatant | None:
        return next((one for one in self.combatants if not one.left), None)


def appearances(book: Book, among: Q | None = None) -> list[Appearance]:
    """They hold secrets. In the order of their ids, which is the order in which to lock them."""
    sheets = JoinedSheet.objects.filter(book=book)
    ids = set(sheets.values_list("id", flat=True))
    encounters = Encounter.objects.filter(among or Q(), id__in=sheets.values("encounter"))
    found = (
        Appearance(each, [one for one in COMMON_STATE.decode(each.state).combatants.values() if one.sheet in ids])
        for each in encounters.select_related("entry").defer(*LONG_COLUMNS).order_by("id")
    )
    return [appearance for appearance in found if appearance.combatants]


def books_present(seat: Seat) -> dict[str, Combatant]:
    """By book id, the characters who are in an encounter now."""
    cast = {one.sheet: one for one in seat.scene.state.present() if not one.npc}
    rows = JoinedSheet.objects.filter(id__in=cast).exclude(book=None).values_list("id", "book")
    return {book: cast[sheet] for sheet, book in rows}
