"""An AIMhack sheet set out for reading."""

from rules.aimhack import perks, rolls, terms
from rules.aimhack.sheet import Level, Sheet, Skill, Spell, Weapon
from rules.common.lines import plural
from rules.names import capitalised
from rules.outline import Entry, Figure, Outline, sections_of


def outline(sheet: Sheet, npc: bool) -> Outline:
    figures = (
        Figure("HP", str(sheet.max_hp)),
        Figure("Stamina", str(sheet.max_stamina)),
        Figure("Speed", str(sheet.pace)),
        *(Figure(label, str(sheet.scores[name])) for name, label in terms.ATTRIBUTES.items()),
        *(() if npc else (Figure("Skill points left", str(sheet.skill_points_left)),)),
    )
    sections = {
        "About": [Entry("description", sheet.name, flavour=sheet.description)] if sheet.description else [],
        "Skills": [
            Entry(f"skills.{at}", each.label, (f"Rank {each.rank}",), effect=skill_effect(sheet, each), rule="skills")
            for at, each in enumerate(sheet.skills)
        ],
        "Weapons": [
            Entry(f"weapons.{at}", each.name, effect=weapon_effect(sheet, each), rule="attacks")
            for at, each in enumerate(sheet.weapons)
        ],
        "Spells": [
            Entry(
                f"spells.{at}", each.name, ("Prepared",) * each.prepared, each.text, spell_effect(sheet, each), "spells"
            )
            for at, each in enumerate(sheet.spells)
        ],
        "Perks": [
            Entry(f"perks.{at}", each.name, (), each.text, perks.effect_of(each), "perks")
            for at, each in enumerate(sheet.perks)
        ],
        "Levels": [
            Entry(f"levels.{at}", f"Level {at + 2}", effect=level_effect(each, sheet.hp_gains[at]), rule="levels")
            for at, each in enumerate(sheet.levels)
        ],
    }
    subtitle = "AIMhack NPC" if npc else f"Level {len(sheet.levels) + 1} AIMhack character"
    return Outline(sheet.name, subtitle, figures, sections_of(sections))


def roll_of(sheet: Sheet, skill: Skill) -> str:
    return f"d20{rolls.total_of(rolls.training(sheet, skill)):+}"


def skill_effect(sheet: Sheet, skill: Skill) -> str:
    attribute = f", counting {terms.ATTRIBUTES[skill.adds]}" if skill.adds in terms.ATTRIBUTES else ""
    return f"Rolls {roll_of(sheet, skill)}{attribute}."


def effect_with(sheet: Sheet, skill: Skill, means: Weapon | Spell) -> str:
    untrained = "" if skill.rank else f", untrained, counting {terms.ATTRIBUTES.get(skill.adds, 'nothing')}"
    roll = f"{skill.label}{untrained}: {roll_of(sheet, skill)}"
    if means.damage.strip():
        return f"{roll} against {capitalised(means.against)}, for {means.damage} damage."
    return f"{roll}, healing {means.healing} HP." if isinstance(means, Spell) and means.healing.strip() else f"{roll}."


def weapon_effect(sheet: Sheet, weapon: Weapon) -> str:
    return effect_with(sheet, sheet.skill_with(weapon.style, weapon.adds), weapon)


def spell_effect(sheet: Sheet, spell: Spell) -> str:
    school = sheet.school_of(spell)
    skill = sheet.trained.get(("magic", school)) or sheet.trained.get(("magic", "")) or Skill("magic", school, rank=0)
    return effect_with(sheet, skill, spell)


def level_effect(level: Level, hp: int) -> str:
    return f"+1 {capitalised(level.attribute)}, {hp:+} HP and {plural(level.skill_points, 'skill point')}."
