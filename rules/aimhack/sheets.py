"""AIMhack's sheets, for characters and for NPCs."""

from collections.abc import Sequence

from rules.aimhack import builder, edit_effects, examples, sheet_problems
from rules.aimhack.outline import outline
from rules.aimhack.sheet import Sheet, Skill, Weapon
from rules.common.lines import plural
from rules.common.sheet_triggers import SheetTrigger
from rules.forms import Item, Page
from rules.outline import Outline
from rules.problems import Problem, Report
from rules.system import SharedSheets
from rules.triggers import checks as trigger_checks
from rules.triggers.wording import with_triggers


class AimhackSheets(SharedSheets[Sheet]):
    type = Sheet

    def blank(self, name: str) -> Sheet:
        if self.npc:
            return Sheet(name, skills=(Skill("martial", "Claws", "strength", 2),), weapons=(Weapon("Claws", "Claws"),))
        return Sheet(name)

    def check(self, sheet: Sheet) -> Report:
        own = sheet_problems.npc_problems if self.npc else sheet_problems.character_problems
        totals = {
            "hp": sheet.max_hp,
            "stamina": sheet.max_stamina,
            "speed": sheet.pace,
            "skill_points_left": sheet.skill_points_left,
            "level": len(sheet.levels) + 1,
            "attributes": dict(sheet.scores),
        }
        problems = [*sheet_problems.shared_problems(sheet, self.npc), *own(sheet)]
        if self.npc:
            problems += trigger_checks.sheet_problems(self.game, sheet)
        elif sheet.triggers or sheet.forms:
            problems.append(Problem("error", "triggers", "Only an NPC has triggers and forms. Remove them."))
        return Report(problems, totals)

    def triggers(self, sheet: Sheet) -> Sequence[SheetTrigger]:
        return sheet.triggers

    def forms(self, sheet: Sheet) -> Sequence[Sheet]:
        return sheet.forms

    def outline(self, sheet: Sheet) -> Outline:
        return with_triggers(self.game, sheet, outline(sheet, True)) if self.npc else outline(sheet, False)

    def pages(self, sheet: Sheet) -> Sequence[Page]:
        return builder.PAGES

    def form(self, sheet: Sheet, page: str) -> Sequence[Item]:
        return tuple(builder.FORMS[page](sheet, self.npc))

    def follow_edit(self, before: Sheet, after: Sheet) -> Sheet:
        return edit_effects.follow_skills(before, edit_effects.follow_weapons(before, after))

    def rebuilt(self, approved: Sheet, revised: Sheet) -> list[str]:
        return list(sheet_problems.losses(approved, revised))

    def grants(self, sheet: Sheet) -> list[str]:
        levels = [
            f"Level {place + 2}, with {plural(level.skill_points, 'skill point')}"
            for place, level in enumerate(sheet.levels)
        ]
        return [*levels, *(f"The perk {perk.name}" for perk in sheet.perks)]

    def examples(self) -> Sequence[Sheet]:
        return examples.NPCS if self.npc else examples.CHARACTERS
