"""Rests, and the swapping of spells that follows one."""

from rules.aimhack import rolls
from rules.aimhack.checks import roll_check
from rules.aimhack.events import Prepared, Rested
from rules.aimhack.healing import Casting, heal
from rules.aimhack.intents import Check, FirstAid, Prepare, Rest
from rules.aimhack.sheet import Sheet
from rules.aimhack.state import Fighter, Request, set_stamina, why_not_act
from rules.common.lines import Term, plural
from rules.common.play import Play
from rules.common.state import State
from rules.names import key
from rules.problems import Refusal


def why_not_rest(state: State[Fighter]) -> str:
    return "Nobody can rest during a fight." if state.fighting else ""


def rest(play: Play[Fighter], intent: Rest) -> None:
    if reason := why_not_rest(play.state):
        raise Refusal(reason, rule="rest")
    resting = play.find_some(intent.targets)
    if dead := [one for one in resting if one.dead]:
        raise Refusal(f"{dead[0].name} is dead, and resting cannot change that.", "targets", "rest")
    if intent.healer:
        roll_first_aid(play, [play.find(intent.healer, "healer")], "healer")
    for one in resting:
        sheet: Sheet = play.sheets[one.sheet]
        regained = sheet.max_stamina if intent.stamina is None else intent.stamina
        set_stamina(play, one, min(one.stamina + regained, sheet.max_stamina))
        one.rested = True
        play.tell(Rested(subject=one.id, stamina=one.stamina))
        if intent.hp:
            heal(play, one, (Term(intent.hp),), care(intent), intent.healer)
    for one in play.state.present():
        one.first_aid = None


def first_aid(play: Play[Fighter], intent: FirstAid) -> None:
    if reason := why_not_rest(play.state):
        raise Refusal(reason, rule="rest")
    roll_first_aid(play, play.find_some(intent.targets), "targets")


def roll_first_aid(play: Play[Fighter], healers: list[Fighter], path: str) -> None:
    if reason := next(filter(None, map(why_not_act, healers)), ""):
        raise Refusal(reason, path, "stamina")
    for healer in healers:
        skill = rolls.skill_for(play.sheets[healer.sheet], "first-aid", asked=True)
        roll_check(play, healer, skill, Check(), Request(skill.label, purpose="the rest"), Casting())


def care(intent: Rest) -> str:
    return "First Aid" if intent.healer else "the rest"


def why_not_prepare(one: Fighter) -> str:
    return why_not_act(one) or ("" if one.rested else "Spells are swapped after a rest.")


def spells_held(sheet: Sheet, one: Fighter) -> int:
    """An NPC's sheet may hold more than its Intelligence."""
    return max(sheet.scores["intelligence"], len(sheet.prepared) if one.npc else 0)


def prepare(play: Play[Fighter], intent: Prepare) -> None:
    one = play.find(intent.actor, "actor")
    sheet: Sheet = play.sheets[one.sheet]
    if reason := why_not_prepare(one):
        raise Refusal(reason, rule="rest")
    known = {key(spell.name): spell.name for spell in sheet.spells}
    if unknown := [name for name in intent.spells if key(name) not in known]:
        raise Refusal(f"{one.name} knows no spell called “{unknown[0]}”.", "spells", "spells")
    chosen = list(dict.fromkeys(known[key(name)] for name in intent.spells))
    if len(chosen) > (held := spells_held(sheet, one)):
        raise Refusal(f"{one.name} can hold {plural(held, 'spell')}, not {len(chosen)}.", "spells", "spells")
    one.prepared, one.rested = chosen, False
    play.tell(Prepared(subject=one.id, spells=tuple(chosen)))
