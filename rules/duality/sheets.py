"""The Duality System's sheets, for characters and for NPCs."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.common.state import Settings
from rules.duality import builder, examples
from rules.duality.goal import WORLDS, Goal
from rules.duality.outline import outline
from rules.duality.sheet import LOWEST_BASE, Focus, Sheet
from rules.duality.sheet_problems import losses, problems, why_not_suited
from rules.forms import Item, Page
from rules.outline import Outline
from rules.problems import Report
from rules.system import SharedSheets


class DualitySheets(SharedSheets[Sheet]):
    """The Keymaster's characters follow the same rules as the players'."""

    type = Sheet

    def blank(self, name: str) -> Sheet:
        return Sheet(name, focuses={"Ego": 3, "Body": 5, "Wits": 6})

    def check(self, sheet: Sheet) -> Report:
        chances = {
            focus.name: {world: Goal(world, sheet.die, focus.base).chance() for world in WORLDS}
            for focus in sheet.focus_list
        }
        uses = sum(interest.uses for interest in sheet.interest_list)
        return Report(list(problems(sheet)), {"die": sheet.die, "chances": chances, "interest_uses": uses})

    def outline(self, sheet: Sheet) -> Outline:
        return outline(sheet, self.npc)

    def pages(self, sheet: Sheet) -> Sequence[Page]:
        return builder.PAGES

    def form(self, sheet: Sheet, page: str) -> Sequence[Item]:
        return (builder.interests_group(sheet),) if page == "interests" else builder.focuses_page(sheet)

    def rebuilt(self, approved: Sheet, revised: Sheet) -> list[str]:
        return list(losses(approved, revised))

    def suited(self, sheet: Sheet, settings: Settings) -> Sheet:
        """Each Base keeps its place between the lowest and the highest, so a Focus stays about as strong."""
        moved = replace(sheet, die=settings.die)
        stretch = (moved.highest_base - LOWEST_BASE) / (sheet.highest_base - LOWEST_BASE)
        focuses = (
            Focus(focus.name, LOWEST_BASE + round((focus.base - LOWEST_BASE) * stretch)) for focus in sheet.focus_list
        )
        return replace(moved, focuses=tuple(focuses))

    def why_not_suited(self, sheet: Sheet, settings: Settings) -> str:
        return why_not_suited(sheet, settings)

    def examples(self) -> Sequence[Sheet]:
        return examples.NPCS if self.npc else examples.CHARACTERS
