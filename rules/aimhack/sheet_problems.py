"""What can be wrong with an AIMhack sheet, and what a revision takes away from one."""

from collections.abc import Iterator

from rules.aimhack import perks, terms
from rules.aimhack.attacks import read_damage
from rules.aimhack.rolls import why_not_school
from rules.aimhack.sheet import Perk, Sheet, Skill, Spell, Weapon
from rules.common.lines import plural, spell_list
from rules.common.notation import read_notation
from rules.names import key, repeats
from rules.problems import Problem, Refusal, Severity, name_problems

AN_ATTRIBUTE = "Strength, Dexterity or Intelligence"
A_SCHOOL = spell_list(map(str.capitalize, terms.SCHOOLS), "or")


def shared_problems(sheet: Sheet, npc: bool) -> Iterator[Problem]:
    """What holds for characters and NPCs alike."""
    if not sheet.name.strip():
        yield Problem("error", "name", "Give it a name.")
    for place, skill in enumerate(sheet.skills):
        yield from skill_problems(skill, f"skills.{place}", npc)
    for place, label in repeats(skill.label for skill in sheet.skills):
        yield Problem("error", f"skills.{place}", f"{label} is listed twice. Keep one.", "skills")
    yield from name_problems([each.name for each in sheet.weapons], "weapons", "weapon")
    yield from name_problems([each.name for each in sheet.spells], "spells", "spell")
    yield from name_problems([each.name for each in sheet.perks], "perks", "perk")
    for place, weapon in enumerate(sheet.weapons):
        yield from attack_problems(weapon, f"weapons.{place}")
        if weapon.adds not in terms.MARTIAL_ATTRIBUTES:
            yield Problem("error", f"weapons.{place}.attribute", "A weapon adds Strength or Dexterity.", "attacks")
    for place, spell in enumerate(sheet.spells):
        yield from spell_problems(sheet, spell, f"spells.{place}")
    for place, perk in enumerate(sheet.perks):
        yield from perk_problems(perk, f"perks.{place}")
    for place, level in enumerate(sheet.levels):
        if key(level.attribute) not in terms.ATTRIBUTES:
            yield Problem("error", f"levels.{place}.attribute", f"A level raises {AN_ATTRIBUTE}.", "levels")
        if level.skill_points < 0:
            yield Problem("error", f"levels.{place}.skill_points", "A level cannot take skill points away.", "levels")


def skill_problems(skill: Skill, path: str, npc: bool) -> Iterator[Problem]:
    name, attribute = key(skill.name), key(skill.attribute)
    # An NPC may be good with any weapon or school.
    vague: Severity = "hint" if npc and not key(skill.speciality) else "error"
    if not name:
        yield Problem("error", f"{path}.name", "Name this skill.", "skills")
    if skill.rank < 0:
        yield Problem("error", f"{path}.rank", "A rank cannot be below 0.", "skills")
    if name == "magic" and key(skill.speciality) not in terms.SCHOOLS:
        yield Problem(vague, f"{path}.speciality", f"Magic is trained by school. Choose {A_SCHOOL}.", "spells")
    if name == "martial":
        if not key(skill.speciality):
            yield Problem(vague, f"{path}.speciality", "Martial is trained by weapon or style. Name one.", "skills")
        if attribute and attribute not in terms.MARTIAL_ATTRIBUTES:
            yield Problem("error", f"{path}.attribute", "Martial uses Strength or Dexterity.", "skills")
    elif name in terms.SKILLS:
        if attribute and attribute != skill.adds:
            adds = terms.ATTRIBUTES.get(skill.adds, "no attribute")
            yield Problem("error", f"{path}.attribute", f"{skill.label} adds {adds}.", "skills")
    elif attribute and attribute not in terms.ATTRIBUTES:
        yield Problem("error", f"{path}.attribute", f"A skill adds {AN_ATTRIBUTE}, or nothing.", "skills")


def attack_problems(means: Weapon | Spell, path: str) -> Iterator[Problem]:
    try:
        read_damage(means.damage)
    except Refusal as refusal:
        yield Problem("error", f"{path}.damage", str(refusal), "attacks")
    if key(means.against) not in terms.ATTRIBUTES:
        yield Problem("error", f"{path}.against", f"An attack is made against {AN_ATTRIBUTE}.", "attacks")


def spell_problems(sheet: Sheet, spell: Spell, path: str) -> Iterator[Problem]:
    school = sheet.school_of(spell)
    if key(spell.school) and school not in terms.SCHOOLS:
        yield Problem("error", f"{path}.school", f"A spell's school is {A_SCHOOL}.", "spells")
    elif why_not_school(sheet, school):
        message = f"{spell.name or 'This'} cannot be cast without a rank in {terms.skill_label('magic', school)}."
        yield Problem("hint", f"{path}.school", message, "spells")
    if spell.damage.strip():
        yield from attack_problems(spell, path)
    if spell.healing.strip():
        yield from healing_problems(spell, f"{path}.healing")


def healing_problems(spell: Spell, path: str) -> Iterator[Problem]:
    if spell.damage.strip():
        yield Problem("error", path, "A spell deals damage or heals, not both. Empty one of the two.", "spells")
    try:
        read_notation(spell.healing)
    except Refusal as refusal:
        yield Problem("error", path, str(refusal), "spells")


def perk_problems(perk: Perk, path: str) -> Iterator[Problem]:
    for place, bonus in enumerate(perk.bonuses):
        if bonus.on == "skill" and not key(bonus.skill):
            yield Problem("error", f"{path}.bonuses.{place}.skill", "Name the skill that this is for.", "perks")
        if bonus.on == "defences" and bonus.when == "ticked":
            message = "A defence is not rolled, so its bonus cannot be ticked. Choose when it counts."
            yield Problem("error", f"{path}.bonuses.{place}.when", message, "perks")
        if bonus.on != "defences" and bonus.when == "momentum":
            yield Problem("error", f"{path}.bonuses.{place}.when", "Melee hits can only add to defences.", "perks")


def character_problems(sheet: Sheet) -> Iterator[Problem]:
    """The budgets that bind a player's character."""
    starting = {name: getattr(sheet.attributes, name) for name in terms.ATTRIBUTES}
    if (spent := sum(starting.values())) != terms.ATTRIBUTE_POINTS:
        message = f"Starting attributes must add up to {terms.ATTRIBUTE_POINTS}; these make {spent}."
        yield Problem("error", "attributes", message, "attributes")
    for name, label in terms.ATTRIBUTES.items():
        if starting[name] < 1:
            yield Problem("error", f"attributes.{name}", f"{label} must be at least 1.", "attributes")
        elif sheet.scores[name] == 1:
            yield Problem("hint", f"attributes.{name}", f"{label} 1 is a severe handicap in play.", "attributes")
    for name, label in (("hp", "HP"), ("stamina", "Stamina"), ("speed", "Speed")):
        if getattr(sheet, name) is not None:
            yield Problem("error", name, f"A character's {label} follows from the rules. Leave it out.", "attributes")
    if (left := sheet.skill_points_left) < 0:
        message = (
            f"These skills cost {plural(-left, 'point')} more than the {sheet.skill_points} you have. Lower a rank."
        )
        yield Problem("error", "skills", message, "skills")
    elif left:
        yield Problem("hint", "skills", f"You have {plural(left, 'skill point')} left to spend.", "skills")
    for place, skill in enumerate(sheet.skills):
        if key(skill.name) and key(skill.name) not in terms.SKILLS:
            message = f"{skill.label} is not one of the thirteen skills, so a moderator must allow it."
            yield Problem("judgement", f"skills.{place}", message, "skills")
    if len(sheet.prepared) > max(held := sheet.scores["intelligence"], 0):
        message = f"Intelligence {held} holds {plural(held, 'spell')}, and {len(sheet.prepared)} are prepared."
        yield Problem("error", "spells", f"{message} Untick some until a rest.", "spells")
    for place, perk in enumerate(sheet.perks):
        message = f"Perks come from the GM, so a moderator must allow {perk.name or 'this one'}."
        yield Problem("judgement", f"perks.{place}", message, "perks")


def npc_problems(sheet: Sheet) -> Iterator[Problem]:
    for name, label in terms.ATTRIBUTES.items():
        if getattr(sheet.attributes, name) < 0:
            yield Problem("error", f"attributes.{name}", f"{label} cannot be below 0.", "attributes")
    for name, label, least in (("hp", "HP", 1), ("stamina", "Stamina", 1), ("speed", "Speed", 0)):
        if (value := getattr(sheet, name)) is not None and value < least:
            yield Problem("error", name, f"{label} must be at least {least}.", "attributes")


def losses(approved: Sheet, revised: Sheet) -> Iterator[str]:
    """Weapons and spells come and go in play, so changing them is no rebuild."""
    if approved.attributes != revised.attributes:
        yield "The starting attributes have changed."
    taken = [[(key(level.attribute), level.skill_points) for level in sheet.levels] for sheet in (approved, revised)]
    if taken[1][: len(taken[0])] != taken[0]:
        yield "A level already taken has changed or gone."
    for name, skill in approved.trained.items():
        now = revised.trained.get(name)
        if (rank := now.rank if now else 0) < skill.rank:
            yield f"{skill.label} drops from rank {skill.rank} to {rank}."
        elif now and now.adds != skill.adds:
            yield f"{skill.label} adds another attribute."
    kept = {key(perk.name): perks.effect_of(perk) for perk in revised.perks}
    for perk in approved.perks:
        if kept.get(key(perk.name)) != perks.effect_of(perk):
            yield f"The perk {perk.name} has changed or gone."
