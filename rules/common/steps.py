"""The steps that every game shares."""

from collections.abc import Callable
from typing import Any

from rules import limits
from rules.common import events as e
from rules.common import intents as i
from rules.common import names, order
from rules.common.adjust import adjust
from rules.common.fights import Fights
from rules.common.notation import read_roll
from rules.common.play import Play
from rules.common.state import Objective
from rules.problems import Refusal


def join(fights: Fights[Any], play: Play[Any], intent: i.Join) -> None:
    if len(play.state.present()) >= limits.COMBATANTS:
        raise Refusal(f"An encounter holds at most {limits.COMBATANTS} combatants.")
    one = play.state.combatants[intent.id] = fights.enter(play, intent)
    one.side = side_named(play, intent.side)
    play.tell(e.Joined(subject=one.id, side=one.side))
    names.make_way(play)
    fights.on_join(play, one)


def side_named(play: Play[Any], text: str) -> str:
    """“Foes” and “foes” are one side."""
    if not (name := " ".join(text.split())):
        raise Refusal("Name the side.", "side")
    known = ("heroes", "foes", *(one.side for one in play.state.present()))
    return next((side for side in known if side.casefold() == name.casefold()), name)


def refit(fights: Fights[Any], play: Play[Any], intent: i.Refit) -> None:
    one = play.find(intent.actor, "actor")
    if play.state.fighting:
        raise Refusal("A newer sheet can be brought in only between fights.")
    earlier, one.sheet = play.sheets[one.sheet], intent.sheet
    one.name = play.sheets[one.sheet].name
    play.tell(e.Refitted(subject=one.id))
    names.make_way(play)
    fights.refit(play, one, earlier)


def start_fight(fights: Fights[Any], play: Play[Any], intent: i.StartFight) -> None:
    state = play.state
    if state.fighting:
        raise Refusal("A fight is already on.")
    sides = list(dict.fromkeys(one.side for one in state.present()))
    if not sides:
        raise Refusal("Add a combatant before you start the fight.")
    first = side_named(play, intent.first or sides[0])
    if first not in sides:
        raise Refusal(f"Nobody is on a side called “{first}”.", "first")
    state.fighting, state.round = True, 0
    state.sides = [first, *(side for side in sides if side != first)]
    play.tell(e.FightStarted())
    fights.on_start(play)
    if fights.has_turns:
        order.begin_round(play)


def end_fight(fights: Fights[Any], play: Play[Any], intent: i.EndFight) -> None:
    state = play.state
    if not state.fighting:
        raise Refusal("No fight is on.")
    state.fighting, state.round, state.sides, state.up, state.done = False, 0, [], "", []
    for one in state.combatants.values():
        one.acting = False
    play.tell(e.FightEnded())
    fights.on_end(play)


def post(fights: Fights[Any], play: Play[Any], intent: i.Post) -> None:
    listeners = tuple(one.id for one in play.find_all(intent.to, "to"))
    speaker = play.state.combatants.get(intent.actor or "")
    audience = None
    if listeners or intent.secret:
        audience = (*listeners, speaker.id) if speaker else listeners
    play.tell(e.Spoke(subject=intent.actor or "", to=listeners, audience=audience))
    if speaker and not (intent.talk or intent.turn):
        fights.on_post(play, speaker, intent)


def free_roll(fights: Fights[Any], play: Play[Any], intent: i.FreeRoll) -> None:
    notation = read_roll(intent.notation, intent.label)
    if intent.secret:
        play.only_for = (intent.actor,) if intent.actor else ()
    dice, terms = notation.roll(play.dice)
    play.tell(
        e.Rolled(subject=intent.actor or "", label=notation.label, notation=str(notation), dice=dice, terms=terms)
    )
    play.outcome = {"total": sum(term.value for term in terms)}


def reveal(fights: Fights[Any], play: Play[Any], intent: i.Reveal) -> None:
    revealed = play.find_some(intent.targets)
    if seen := next((one for one in revealed if not one.hidden), None):
        raise Refusal(f"{seen.name} is not hidden.", "targets")
    names.name_newcomers(play, [one for one in revealed if not one.was_seen])
    for one in revealed:
        one.hidden = one.was_seen = False
        play.tell(e.Revealed(subject=one.id))
    names.make_way(play)


def hide(fights: Fights[Any], play: Play[Any], intent: i.Hide) -> None:
    for one in play.find_some(intent.targets):
        if one.hidden:
            raise Refusal(f"{one.name} is already hidden.", "targets")
        play.tell(e.Vanished(name=one.name))
        one.hidden = one.was_seen = True


def leave(fights: Fights[Any], play: Play[Any], intent: i.Leave) -> None:
    one = play.find(intent.actor, "actor")
    one.left, one.acting = True, False
    play.tell(e.Left(subject=one.id))
    fights.on_leave(play, one)


def change_side(fights: Fights[Any], play: Play[Any], intent: i.ChangeSide) -> None:
    side = side_named(play, intent.side)
    for one in play.find_some(intent.targets):
        if one.acting:
            raise Refusal(f"{one.name} is in the middle of a turn.", "targets")
        one.side = side
        play.tell(e.ChangedSide(subject=one.id, side=side))


def rearrange(fights: Fights[Any], play: Play[Any], intent: i.Rearrange) -> None:
    state = play.state
    moved = play.find_some(intent.targets)
    state.combatants = {one.id: one for one in moved} | state.combatants
    if state.settings.order == "fixed" and not any(one.acting for one in state.present()):
        state.up = ""
    play.tell(e.Rearranged(audience=() if all(one.hidden for one in moved) else None))


def set_objective(fights: Fights[Any], play: Play[Any], intent: i.SetObjective) -> None:
    if not (text := intent.objective.strip()):
        raise Refusal("Say what the objective is.", "objective")
    goals = {goal.text: goal.done for goal in play.state.objectives}
    if intent.status != "open" and text not in goals:
        raise Refusal("There is no such objective on the board.", "objective")
    goals[text] = intent.status == "done"
    if intent.status == "removed":
        del goals[text]
    if len(goals) > limits.OBJECTIVES:
        raise Refusal(f"The board holds at most {limits.OBJECTIVES} objectives.", "objective")
    play.state.objectives = [Objective(text, done) for text, done in goals.items()]
    play.tell(e.ObjectiveSet(text=text, status=intent.status))


def configure(fights: Fights[Any], play: Play[Any], intent: i.Configure) -> None:
    state = play.state
    if intent.settings.die != state.settings.die and state.present():
        raise Refusal("The die cannot change once someone has joined.", "settings.die")
    if intent.settings.order != state.settings.order:
        if any(one.acting for one in state.present()):
            raise Refusal("The turn order cannot change while someone is in the middle of a turn.", "settings.order")
        state.up = ""
    play.tell(e.Configured(settings=intent.settings, before=state.settings))
    state.settings = intent.settings


STEPS: dict[type[i.Intent], Callable[[Fights[Any], Play[Any], Any], None]] = {
    i.Join: join,
    i.Refit: refit,
    i.StartFight: start_fight,
    i.EndFight: end_fight,
    i.Adjust: adjust,
    i.Post: post,
    i.FreeRoll: free_roll,
    i.Reveal: reveal,
    i.Hide: hide,
    i.Leave: leave,
    i.ChangeSide: change_side,
    i.Rearrange: rearrange,
    i.SetObjective: set_objective,
    i.Configure: configure,
}
