"""Checks, the GM's requests for them, and what every d20 costs."""

from msgspec.structs import replace

from rules.aimhack import events as e
from rules.aimhack import perks, rolls
from rules.aimhack.healing import Casting, casting_of, heal
from rules.aimhack.intents import Ask, Attack, Check, Grant, Roll, Withdraw
from rules.aimhack.sheet import Sheet, Skill
from rules.aimhack.state import Fighter, Request, open_turn, set_stamina, why_not_act
from rules.aimhack.terms import DIE, STAMINA_BONUS, skill_label
from rules.common import order
from rules.common.clocks import move_clock, result_clocks
from rules.common.play import Play
from rules.names import key
from rules.problems import Forbidden, Refusal


def check(play: Play[Fighter], intent: Check) -> None:
    one = play.find(intent.actor, "actor")
    sheet: Sheet = play.sheets[one.sheet]
    authorise_bonuses(play, intent)
    if reason := why_not_act(one):
        raise Refusal(reason, "actor", "stamina")
    casting = Casting()
    if intent.spell:
        spell = rolls.spell_for(sheet, one, intent.spell)
        skill, casting = rolls.skill_for(sheet, "magic", sheet.school_of(spell)), casting_of(play, one, spell, intent)
    elif intent.healing:
        raise Refusal("Name the spell that heals.", "spell", "spells")
    else:
        name = intent.skill or (one.asked.skill if one.asked else "")
        asked = any(key(each.skill) in (key(name), key(name + intent.speciality)) for each in one.requests)
        skill = rolls.skill_for(sheet, name, intent.speciality, intent.attribute, asked=asked)
    request = Request(skill.label, intent.difficulty, intent.secret_difficulty, intent.purpose)
    if intent.secret:
        play.only_for = (one.id,)
    if answered := one.take_request(lambda each: answers(sheet, skill, each)):
        if intent.difficulty is None:
            request = answered
        elif play.by.gm:
            request = replace(request, success=answered.success, failure=answered.failure)
        else:
            raise Refusal("The GM has asked for this check, and sets its difficulty.", "difficulty", "checks")
    elif not intent.secret and one in order.waiting_on(play.state):
        open_turn(one)
    roll_check(play, one, skill, intent, request, casting)


def skills_asked(sheet: Sheet, request: Request) -> list[Skill]:
    return rolls.kin_of(sheet, request.skill) or [rolls.skill_for(sheet, request.skill, asked=True)]


def answers(sheet: Sheet, skill: Skill, request: Request) -> bool:
    labels = [key(each.label) for each in skills_asked(sheet, request)]
    return key(skill.label) in labels or key(skill.name) == key(request.skill)


def roll_check(play: Play[Fighter], one: Fighter, skill: Skill, roll: Roll, request: Request, casting: Casting) -> None:
    added = rolls.modifiers(play.state, play.sheets[one.sheet], one, skill, roll, attacking=False)
    die, modifier = play.dice.roll(DIE), rolls.total_of(added)
    judged = request.difficulty is not None or die in (1, DIE)
    success = rolls.succeeds(die, modifier, request.difficulty or 0) if judged else None
    if casting.healing and (success is False or request.secret_difficulty):
        play.dice.relax()
    healing_dice, healing = casting.healing.roll(play.dice) if casting.healing and success is not False else ((), ())
    play.tell(
        e.Checked(
            subject=one.id,
            skill=skill.label,
            spell=casting.spell,
            purpose=request.purpose,
            die=die,
            terms=added,
            difficulty=request.difficulty,
            secret_difficulty=request.secret_difficulty,
            success=success,
            targets=tuple(each.id for each in casting.targets),
            healing_dice=healing_dice,
        )
    )
    for target in casting.targets if healing else ():
        heal(play, target, healing, "" if one.hidden else casting.spell, one.id)
    if key(skill.name) == "firstaid" and not play.state.fighting:
        one.first_aid = die + modifier
    play.outcome = {"total": die + modifier, "success": success}
    finish_roll(play, one, roll, die)
    if success is not None:
        move_clock(play, request.success if success else request.failure, 1)


def authorise_bonuses(play: Play[Fighter], roll: Roll) -> None:
    if (roll.bonus or roll.stamina_bonus is not None) and not play.by.gm:
        raise Forbidden("Only the GM can name a bonus.")


def finish_roll(play: Play[Fighter], one: Fighter, roll: Roll, die: int) -> None:
    """Call out the perks that it set off, and pay for it."""
    last_stamina = isinstance(roll, Attack) and roll.stamina == one.stamina
    for perk in perks.set_off(play.sheets[one.sheet], last_stamina=last_stamina, natural_20=die == DIE):
        play.tell(e.Reminded(subject=one.id, perk=perk.name, text=perk.text))
    one.bonus, one.stamina_bonus = 0, STAMINA_BONUS
    if roll.stamina:
        play.tell(e.Exerted(subject=one.id, spent=roll.stamina, stamina=one.stamina - roll.stamina))
        set_stamina(play, one, one.stamina - roll.stamina)


def ask(play: Play[Fighter], intent: Ask) -> None:
    clocks = result_clocks(play.state, intent)
    if any(clocks) and intent.difficulty is None:
        raise Refusal("A check can move a clock only if it has a difficulty.", "difficulty", "checks")
    for one in play.find_some(intent.targets):
        if reason := why_not_act(one):
            raise Refusal(reason, "targets", "stamina")
        sheet: Sheet = play.sheets[one.sheet]
        if not intent.speciality and len(rolls.kin_of(sheet, intent.skill)) > 1:
            skill = skill_label(intent.skill)
        else:
            skill = rolls.skill_for(sheet, intent.skill, intent.speciality, asked=True).label
        one.add_request(Request(skill, intent.difficulty, intent.secret_difficulty, intent.purpose, *clocks))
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
        dropped = one.drop_requests(lambda request: key(intent.skill) in ("", key(request.skill)))
        if not dropped:
            which = "that" if one.asked else "a"
            raise Refusal(f"{one.name} has not been asked for {which} check.", "targets", "checks")
        for request in dropped:
            play.tell(e.Withdrawn(subject=one.id, skill=request.skill))


def grant(play: Play[Fighter], intent: Grant) -> None:
    for one in play.find_some(intent.targets):
        one.bonus = intent.bonus
        one.stamina_bonus = STAMINA_BONUS if intent.stamina_bonus is None else intent.stamina_bonus
        play.tell(e.Granted(subject=one.id, bonus=intent.bonus, stamina_bonus=intent.stamina_bonus))
