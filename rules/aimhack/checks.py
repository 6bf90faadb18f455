"""Checks, the GM's requests for them, and what every d20 costs."""

from rules.aimhack import events as e
from rules.aimhack import rolls
from rules.aimhack.intents import Ask, Check, Grant, Roll, Withdraw
from rules.aimhack.sheet import Sheet, Skill
from rules.aimhack.state import Fighter, Request, open_turn, set_stamina, why_not_act
from rules.aimhack.terms import DIE, STAMINA_BONUS
from rules.naming import key
from rules.problems import Forbidden, Refusal
from rules.table import order
from rules.table.play import Play


def check(play: Play[Fighter], intent: Check) -> None:
    one = play.find(intent.actor, "actor")
    sheet: Sheet = play.sheets[one.sheet]
    authorise_bonuses(play, intent)
    if reason := why_not_act(one):
        raise Refusal(reason, "actor", "stamina")
    spell = rolls.spell_for(sheet, one, intent.spell) if intent.spell else None
    if spell:
        skill = rolls.skill_for(sheet, "magic", sheet.school_of(spell))
    else:
        name = intent.skill or (one.asked.skill if one.asked else "")
        asked = one.asked is not None and key(one.asked.skill) == key(name + intent.speciality)
        skill = rolls.skill_for(sheet, name, intent.speciality, intent.attribute, asked=asked)
    request = Request(skill.label, intent.difficulty, intent.secret_difficulty, intent.purpose)
    if intent.secret:
        play.only_for = (one.id,)
    if one.asked and key(one.asked.skill) == key(skill.label):
        if intent.difficulty is None:
            request = one.asked
        elif not play.by.gm:
            raise Refusal("The GM has asked for this check, and sets its difficulty.", "difficulty", "checks")
        one.asked = None
    elif not intent.secret and one in order.waiting_on(play.state):
        open_turn(one)
    roll_check(play, one, skill, intent, request, spell.name if spell else "")


def roll_check(play: Play[Fighter], one: Fighter, skill: Skill, roll: Roll, request: Request, spell: str = "") -> None:
    added = rolls.modifiers(play.state, play.sheets[one.sheet], one, skill, roll, attacking=False)
    die, modifier = play.dice.roll(DIE), rolls.total_of(added)
    judged = request.difficulty is not None or die in (1, DIE)
    success = rolls.succeeds(die, modifier, request.difficulty or 0) if judged else None
    play.tell(
        e.Checked(
            subject=one.id,
            skill=skill.label,
            spell=spell,
            purpose=request.purpose,
            die=die,
            terms=added,
            difficulty=request.difficulty,
            secret_difficulty=request.secret_difficulty,
            success=success,
        )
    )
    play.outcome = {"total": die + modifier, "success": success}
    pay_for(play, one, roll)


def authorise_bonuses(play: Play[Fighter], roll: Roll) -> None:
    if (roll.bonus or roll.stamina_bonus is not None) and not play.by.gm:
        raise Forbidden("Only the GM can name a bonus.")


def pay_for(play: Play[Fighter], one: Fighter, roll: Roll) -> None:
    one.bonus, one.stamina_bonus = 0, STAMINA_BONUS
    if roll.stamina:
        play.tell(e.Exerted(subject=one.id, spent=roll.stamina, stamina=one.stamina - roll.stamina))
        set_stamina(play, one, one.stamina - roll.stamina)


def ask(play: Play[Fighter], intent: Ask) -> None:
    for one in play.find_some(intent.targets):
        if reason := why_not_act(one):
            raise Refusal(reason, "targets", "stamina")
        skill = rolls.skill_for(play.sheets[one.sheet], intent.skill, intent.speciality, asked=True).label
        one.asked = Request(skill, intent.difficulty, intent.secret_difficulty, intent.purpose)
        play.tell(
            e.Asked(
                subject=one.id,
                skill=skill,
                purpose=intent.purpose,
                difficulty=intent.difficulty,
                secret_difficulty=intent.secret_difficulty,
            )
        )


def withdraw(play: Play[Fighter], intent: Withdraw) -> None:
    for one in play.find_some(intent.targets):
        if not one.asked:
            raise Refusal(f"{one.name} has not been asked for a check.", "targets", "checks")
        one.asked = None
        play.tell(e.Withdrawn(subject=one.id))


def grant(play: Play[Fighter], intent: Grant) -> None:
    for one in play.find_some(intent.targets):
        one.bonus = intent.bonus
        one.stamina_bonus = STAMINA_BONUS if intent.stamina_bonus is None else intent.stamina_bonus
        play.tell(e.Granted(subject=one.id, bonus=intent.bonus, stamina_bonus=intent.stamina_bonus))
