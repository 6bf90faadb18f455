"""What is added to a d20, what it must beat, and the chance that it does."""

import re
from collections.abc import Iterable

from rules.aimhack import perks, terms
from rules.aimhack.intents import Roll
from rules.aimhack.sheet import Bonus, Sheet, Skill, Spell
from rules.aimhack.state import Fighter
from rules.common.lines import Term, spell_list
from rules.common.state import State
from rules.names import key
from rules.problems import Refusal

# "Martial (Sword)", "martial/sword" or "Magic: Evocation"
LABEL = re.compile(r"([^(/:]+)[(/:](.*?)\)?\s*")


def skill_for(sheet: Sheet, name: str, speciality: str = "", attribute: str = "", *, asked: bool = False) -> Skill:
    """The sheet's skill, or the same at rank 0. An attribute's name gives a bare roll of that attribute.

    An unheard-of skill is taken for a slip of the pen, unless the GM `asked` for it. Asked for bare Magic or
    Martial, a character who has several rolls the best.
    """
    if found := sheet.trained.get((key(name), key(speciality))):
        return found
    if not speciality:
        if found := next((skill for skill in sheet.skills if key(skill.label) == key(name)), None):
            return found
        if match := LABEL.fullmatch(name):
            name, speciality = match.groups()
    kind, wanted = key(name), key(speciality)
    if not kind:
        raise Refusal("Name the skill to roll.", "skill", "skills")
    kin = kin_of(sheet, kind)
    if not wanted and len(kin) > 1 and not asked:
        raise Refusal(f"Say which: {spell_list((skill.label for skill in kin), 'or')}.", "speciality", "skills")
    if kind == "martial" and (wanted or not kin):
        if attribute and key(attribute) not in terms.MARTIAL_ATTRIBUTES:
            raise Refusal("Martial uses Strength or Dexterity.", "attribute", "skills")
        return sheet.skill_with(speciality, attribute or terms.usual_attribute(speciality))
    if found := sheet.trained.get((kind, wanted)) or (
        sheet.trained.get((kind, "")) if wanted else next(iter(kin), None)
    ):
        return found
    if kind in terms.ATTRIBUTES:
        return Skill(kind, "", kind, 0)
    if not (asked or kin or kind in terms.SKILLS or kind in terms.MENTIONED_SKILLS):
        known = ", ".join(each.label for each in terms.SKILLS.values())
        raise Refusal(f"“{name}” is not on {sheet.name}'s sheet. Anyone can roll {known}.", "skill", "skills")
    if kind == "magic" and wanted and wanted not in terms.SCHOOLS:
        raise Refusal(f"The schools of Magic are {spell_list(terms.SCHOOLS)}.", "speciality", "spells")
    return Skill(name, speciality, rank=0)


def kin_of(sheet: Sheet, name: str) -> list[Skill]:
    """The sheet's skills of one name, such as its schools of Magic, best first."""
    kin = [skill for skill in sheet.skills if key(skill.name) == key(name)]
    return sorted(kin, key=lambda skill: -total_of(training(sheet, skill)))


def why_not_school(sheet: Sheet, school: str) -> str:
    if school in sheet.schools or "" in sheet.schools:
        return ""
    return f"{sheet.name} must train in {terms.skill_label('magic', school)} to cast that."


def why_not_cast(sheet: Sheet, one: Fighter, spell: Spell) -> str:
    if spell.name not in one.prepared:
        return f"{spell.name} is not prepared. Spells are swapped at a rest."
    return why_not_school(sheet, sheet.school_of(spell))


def spell_for(sheet: Sheet, one: Fighter, name: str) -> Spell:
    spell = next((spell for spell in sheet.spells if key(spell.name) == key(name)), None)
    if spell is None:
        raise Refusal(f"{one.name} knows no spell called “{name}”.", "spell", "spells")
    if reason := why_not_cast(sheet, one, spell):
        raise Refusal(reason, "spell", "spells")
    return spell


def training(sheet: Sheet, skill: Skill) -> list[Term]:
    added = [Term(skill.rank, "rank")] if skill.rank else []
    if (attribute := skill.adds) in terms.ATTRIBUTES:
        added.append(Term(sheet.scores[attribute], terms.ATTRIBUTES[attribute]))
    return added


def times_counted(state: State[Fighter], sheet: Sheet, one: Fighter, bonus: Bonus) -> int:
    """For a bonus that nobody has to tick."""
    match bonus.when:
        case "under_half":
            return one.hp * 2 < sheet.max_hp
        case "fighting":
            return state.fighting
        case "momentum":
            return min(one.hits, terms.MOMENTUM_HITS)
    return bonus.when == "always"


def perk_terms(
    state: State[Fighter], sheet: Sheet, one: Fighter, skill: Skill, ticks: tuple[str, ...], attacking: bool
) -> list[Term]:
    ticked, claimed, added = set(map(key, ticks)), set(), []
    for perk, bonus in perks.bonuses_of(sheet):
        if not perks.covers(bonus, key(skill.name), skill.label, attacking):
            continue
        if bonus.when == "ticked" and (tick := key(perks.tick_of(perk, bonus))) in ticked:
            claimed.add(tick)
            added.append(Term(bonus.amount, perk.name))
        elif times := times_counted(state, sheet, one, bonus):
            added.append(Term(bonus.amount * times, perk.name))
    if stray := [tick for tick in ticks if key(tick) not in claimed]:
        raise Refusal(f"{one.name} has no perk “{stray[0]}” to tick for this roll.", "perks", "perks")
    return added


def modifiers(
    state: State[Fighter], sheet: Sheet, one: Fighter, skill: Skill, roll: Roll, attacking: bool
) -> tuple[Term, ...]:
    added = training(sheet, skill)
    if sheet.perks or roll.perks:
        added += perk_terms(state, sheet, one, skill, roll.perks, attacking)
    if bonus := one.bonus + roll.bonus:
        added.append(Term(bonus, "from the GM"))
    if roll.stamina:
        if roll.stamina > one.stamina:
            raise Refusal(f"{one.name} has only {one.stamina} Stamina.", "stamina", "stamina")
        each = one.stamina_bonus if roll.stamina_bonus is None else roll.stamina_bonus
        added.append(Term(roll.stamina * each, "Stamina"))
    return tuple(added)


def total_of(added: Iterable[Term]) -> int:
    return sum([term.value for term in added])


def defence(state: State[Fighter], sheet: Sheet, one: Fighter, attribute: str) -> int:
    score = terms.BASE_DEFENCE + sheet.scores[attribute]
    for perk in sheet.perks:
        for bonus in perk.bonuses:
            if bonus.on == "defences":
                score += bonus.amount * times_counted(state, sheet, one, bonus)
    return score


def succeeds(die: int, modifier: int, difficulty: int) -> bool:
    return die == terms.DIE or (die != 1 and die + modifier > difficulty)


def chance(modifier: int, difficulty: int) -> float:
    return sum(succeeds(die, modifier, difficulty) for die in range(1, terms.DIE + 1)) / terms.DIE
