"""The board's HTML."""

from django.utils.html import format_html
from django.utils.safestring import SafeString

from combat.models import Encounter
from combat.seeing.table import Table
from config.fragments import draw


def draw_board(encounter: Encounter, table: Table) -> SafeString:
    """Each place is drawn by itself, so that a step costs only the places that it changed."""
    sides: dict[str, list[str]] = {}
    for place in table.board.places:
        portrait = table.portraits.get(place.id, "")
        drawn = draw(
            "combat/place.html", place=place, portrait=portrait, encounter_id=encounter.id, ruleset=encounter.ruleset
        )
        sides.setdefault(place.side, []).append(drawn)
    return SafeString(
        "".join(
            format_html(
                '<section class="window side" id="side-{}" data-keyed><h2 class="eyebrow">{}</h2>{}</section>',
                number,
                side,
                SafeString("".join(places)),
            )
            for number, (side, places) in enumerate(sides.items())
        )
    )
