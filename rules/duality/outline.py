"""A Duality System sheet set out for reading."""

from rules.common.lines import percent, plural
from rules.duality.goal import WORLDS, Goal
from rules.duality.sheet import Focus, Sheet
from rules.outline import Entry, Figure, Outline, sections_of


def outline(sheet: Sheet, npc: bool) -> Outline:
    sections = {
        "About": [Entry("description", sheet.name, flavour=sheet.description)] if sheet.description else [],
        "Focuses": [
            Entry(f"focuses.{at}", each.name, (f"Base {each.base}",), effect=odds_of(sheet, each), rule="focuses")
            for at, each in enumerate(sheet.focus_list)
        ],
        "Interests": [
            Entry(f"interests.{at}", each.name, (plural(each.uses, "use"),), rule="interests")
            for at, each in enumerate(sheet.interest_list)
        ],
    }
    return Outline(
        sheet.name,
        f"Duality System {'NPC' if npc else 'character'}",
        (Figure("Die", f"d{sheet.die}"), *(Figure(focus.name, str(focus.base)) for focus in sheet.focus_list)),
        sections_of(sections),
    )


def odds_of(sheet: Sheet, focus: Focus) -> str:
    waking, dreaming = (percent(Goal(world, sheet.die, focus.base).chance()) for world in WORLDS)
    return f"Succeeds {waking} of the time in the Waking and {dreaming} in the Dreaming."
