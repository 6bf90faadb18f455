"""The steps that every game shares."""

from collections.abc import Callable
from typing import Any

from rules import limits
from rules.common import calls, clocks, names, order, tags
from rules.common import events as e
from rules.common import intents as i
from rules.common.adjust import adjust
from rules.common.fights import Fights
from rules.common.lines import spell_list
from rules.common.notation import read_roll
from rules.common.objectives import settle_objective
from rules.common.play import Play
from rules.common.state import Combatant, State
from rules.names import named
from rules.problems import Refusal


def require_places(state: State[Any], newcomers: int) -> None:
    if len(state.present()) + newcomers > limits.COMBATANTS:
        raise Refusal(f"An encounter holds at most {limits.COMBATANTS} combatants.")
    if len(state.combatants) + newcomers > limits.EVER_JOINED:
        raise Refusal(f"At most {limits.EVER_JOINED} combatants can pass through one encounter. Open a new one.")


def join(fights: Fights[Any], play: Play[Any], intent: i.Join) -> None:
    require_places(play.state, 1)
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
    names.set_name(one, play.sheets[one.sheet].name)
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
        for one in state.present():
            one.called = False
        order.begin_round(play)


def end_fight(fights: Fights[Any], play: Play[Any], intent: i.EndFight) -> None:
    state = play.state
    if not state.fighting:
        raise Refusal("No fight is on.")
    state.fighting, state.round, state.sides, state.up, state.done = False, 0, [], "", []
    for one in state.combatants.values():
        one.acting = False
        tags.drop_timed_tags(one)
    play.tell(e.FightEnded(result=intent.result))
    fights.on_end(play)


def set_round(fights: Fights[Any], play: Play[Any], intent: i.SetRound) -> None:
    state = play.state
    if not state.round:
        raise Refusal("Start the fight first." if fights.has_turns else "This game has no rounds.", "number")
    if not intent.number:
        raise Refusal("Rounds count from 1.", "number")
    state.round = intent.number
    if intent.done is not None:
        state.done = [one.id for one in play.find_all(intent.done, "done")]
        if not any(one.acting for one in state.present()):
            state.up = ""
    if intent.first:
        side = side_named(play, intent.first)
        if all(one.side != side for one in state.present()):
            raise Refusal(f"Nobody is on a side called “{side}”.", "first")
        state.sides += [side] * (side not in state.sides)
        able = (one.id for one in order.yet_to_act(state) if one.side == side)
        state.up = {"sides": side, "fixed": next(able, ""), "free": ""}[state.settings.order]
    play.tell(e.RoundSet(round=state.round))


def post(fights: Fights[Any], play: Play[Any], intent: i.Post) -> None:
    listeners = tuple(one.id for one in play.find_all(intent.to, "to"))
    speaker = play.state.combatants.get(intent.actor or "")
    name = " ".join(intent.speaker.split())
    if name and (speaker or intent.talk or not play.by.gm):
        raise Refusal("Only the GM can speak as someone who is not on the board, and only in the story.", "speaker")
    audience = None
    if listeners or intent.secret:
        audience = (*listeners, speaker.id) if speaker else listeners
    play.tell(e.Spoke(subject=intent.actor or "", to=listeners, audience=audience, speaker=name))
    if speaker and not (intent.talk or intent.turn):
        fights.on_post(play, speaker, intent)
        speaker.called &= audience is not None
    if intent.next:
        if audience is not None or intent.talk:
            raise Refusal("Only a post in the story can say whose post is next.", "next")
        calls.call_on(play, play.find_all(intent.next, "next"), "next")


def announce(fights: Fights[Any], play: Play[Any], intent: i.Announce) -> None:
    if not intent.words.strip():
        raise Refusal("Write what to announce.", "words")
    listeners = tuple(one.id for one in play.find_all(intent.targets))
    play.tell(e.Announced(text=intent.words.strip(), audience=listeners or None))


def free_roll(fights: Fights[Any], play: Play[Any], intent: i.FreeRoll) -> None:
    typed, label = intent.notation, intent.label
    if intent.stat and not typed.strip():
        rolls = fights.stat_rolls(play.scene, play.find(intent.actor, "actor"))
        if (stat := named(intent.stat, rolls)) is None:
            raise Refusal(f"There is no “{intent.stat}” to roll. Choose {spell_list(rolls, 'or')}.", "stat")
        typed, label = rolls[stat], f"{label.strip()} ({stat})" if label.strip() else stat
    notation = read_roll(typed, label)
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
    send_away(fights, play, play.find(intent.actor, "actor"))


def dismiss(fights: Fights[Any], play: Play[Any], intent: i.Dismiss) -> None:
    for one in play.find_some(intent.targets):
        send_away(fights, play, one)


def send_away(fights: Fights[Any], play: Play[Any], one: Combatant) -> None:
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
    settle_objective(play, intent.objective, intent.status)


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
    i.Refit: refit,
    i.StartFight: start_fight,
    i.EndFight: end_fight,
    i.Adjust: adjust,
    i.SetRound: set_round,
    i.MoveClock: lambda fights, play, intent: clocks.set_clock(play, intent),
    i.Call: lambda fights, play, intent: calls.call(play, intent),
    i.Announce: announce,
    i.Dismiss: dismiss,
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
