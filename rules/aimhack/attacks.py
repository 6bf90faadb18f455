"""Attacks, which land at once."""

from functools import lru_cache

from msgspec import Struct

from rules.aimhack import rolls
from rules.aimhack.checks import authorise_bonuses, finish_roll
from rules.aimhack.events import Attacked
from rules.aimhack.intents import Attack
from rules.aimhack.sheet import Sheet, Skill
from rules.aimhack.state import Fighter, open_turn, set_hp, why_not_attack
from rules.aimhack.terms import ATTRIBUTES, DIE
from rules.common.events import Harmed, Rolled
from rules.common.improvising import damage_of, heard_by, name_of, source_of
from rules.common.intents import Improvise
from rules.common.notation import Notation, read_notation
from rules.common.play import Play
from rules.names import key
from rules.problems import Refusal


class Means(Struct, frozen=True):
    """What an attack is made with."""

    name: str
    skill: Skill
    against: str
    damage: Notation


@lru_cache(maxsize=1024)
def read_damage(text: str) -> Notation:
    if not text.strip():
        raise Refusal("Say what damage a hit deals, such as 4 or 1d6+1.", "damage", "attacks")
    return read_notation(text, "damage")


def means_of(sheet: Sheet, one: Fighter, intent: Attack) -> Means:
    name, skill_name, speciality = "", intent.skill or "martial", intent.speciality
    against, damage, attribute = intent.against, str(intent.damage), intent.attribute
    if intent.weapon and intent.spell:
        raise Refusal("Attack with a weapon or a spell, not both.", "weapon", "attacks")
    if intent.weapon:
        weapon = next((each for each in sheet.weapons if key(each.name) == key(intent.weapon)), None)
        if weapon is None:
            raise Refusal(f"{one.name} has no weapon called “{intent.weapon}”.", "weapon", "attacks")
        name, skill_name, speciality = weapon.name, "martial", weapon.style
        against, damage = against or weapon.against, damage or weapon.damage
        attribute = attribute or weapon.adds
    elif intent.spell:
        spell = rolls.spell_for(sheet, one, intent.spell)
        name, skill_name, speciality = spell.name, "magic", sheet.school_of(spell)
        against, damage = against or spell.against, damage or spell.damage
    skill = rolls.skill_for(sheet, skill_name, speciality, attribute)
    if key(skill.name) == "magic" and (reason := rolls.why_not_school(sheet, key(skill.speciality))):
        raise Refusal(reason, "skill", "spells")
    if key(against) not in ATTRIBUTES:
        raise Refusal("Name the attribute that defends: Strength, Dexterity or Intelligence.", "against", "attacks")
    return Means(name or skill.label, skill, key(against), read_damage(damage))


def why_not_target(one: Fighter, target: Fighter) -> str:
    if target is one:
        return "Choose a target other than the attacker."
    return f"{target.name} is dead." if target.dead else ""


def improvise(play: Play[Fighter], intent: Improvise) -> None:
    """It needs no roll to hit, and lands at once."""
    targets, damage, source = play.find_some(intent.targets), damage_of(intent), source_of(play, intent)
    if intent.element or intent.condition:
        raise Refusal(
            "AIMhack has no elements or conditions. Give a tag instead.", "element" if intent.element else "condition"
        )
    if damage is None:
        raise Refusal("Say how much damage it deals, such as 7 or 2d6+1.", "amount")
    if dead := next((one for one in targets if one.dead), None):
        raise Refusal(f"{dead.name} is dead.", "targets", "attacks")
    name, (dice, terms) = name_of(intent), damage.roll(play.dice)
    if dice:
        audience = heard_by(targets)
        play.tell(Rolled(label=name, notation=str(damage), dice=dice, terms=terms, audience=audience))
    amount = max(rolls.total_of(terms), 0)
    for one in targets:
        play.tell(Harmed(subject=one.id, other=source, amount=amount, hp=max(one.hp - amount, 0), cause=name))
        set_hp(play, one, one.hp - amount)


def attack(play: Play[Fighter], intent: Attack) -> None:
    state, one = play.state, play.find(intent.actor, "actor")
    authorise_bonuses(play, intent)
    if reason := why_not_attack(state, one):
        raise Refusal(reason, "actor", "turns")
    if len(intent.targets) != 1:
        raise Refusal("An attack has one target. Attack again for another.", "targets", "attacks")
    target = play.find(intent.targets[0])
    if reason := why_not_target(one, target):
        raise Refusal(reason, "targets", "attacks")
    sheet: Sheet = play.sheets[one.sheet]
    means = means_of(sheet, one, intent)
    open_turn(one)
    added = rolls.modifiers(state, sheet, one, means.skill, intent, attacking=True)
    defence = rolls.defence(state, play.sheets[target.sheet], target, means.against)

    die, modifier = play.dice.roll(DIE), rolls.total_of(added)
    hit = rolls.succeeds(die, modifier, defence)
    if not (hit and play.by.knows(target)):
        play.dice.relax()
    damage_dice, damage = means.damage.roll(play.dice) if hit else ((), ())
    play.tell(
        Attacked(
            subject=target.id,
            other=one.id,
            means=means.name,
            against=means.against,
            die=die,
            terms=added,
            defence=defence,
            hit=hit,
            damage_dice=damage_dice,
        )
    )
    if hit:
        amount = max(rolls.total_of(damage), 0)
        left = max(target.hp - amount, 0)
        cause = "" if one.hidden else means.name
        play.tell(Harmed(subject=target.id, other=one.id, amount=amount, hp=left, cause=cause, terms=damage))
        set_hp(play, target, left)
        one.hits += key(means.skill.name) == "martial" and means.skill.adds == "strength"
    play.outcome = {"total": die + modifier, "success": hit}
    finish_roll(play, one, intent, die)
