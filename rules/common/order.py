"""Whose turn it is."""

from typing import Any

from rules.common import clocks, tags
from rules.common.events import RoundBegan
from rules.common.play import Play
from rules.common.state import C, Combatant, State


def is_yet_to_act(state: State[Any], one: Combatant) -> bool:
    return not (one.down or one.left or one.thing or one.id in state.done)


def yet_to_act(state: State[C]) -> list[C]:
    return [one for one in state.combatants.values() if is_yet_to_act(state, one)]


def is_waited_on(state: State[Any], one: Combatant) -> bool:
    order = state.settings.order
    is_up = order == "free" or state.up == (one.side if order == "sides" else one.id)
    return is_up and state.fighting and is_yet_to_act(state, one)


def waiting_on(state: State[C]) -> list[C]:
    return [one for one in state.combatants.values() if is_waited_on(state, one)]


def why_not_turn(state: State[Any], one: Combatant) -> str:
    """Empty if it may take its turn now. The reason names nobody else, who might be hidden."""
    if not state.fighting:
        return "No fight is on."
    if one.thing:
        return f"{one.name} takes no turns."
    if state.settings.order == "free" or one.acting:
        return ""
    if one.id in state.done:
        return f"{one.name} has had a turn this round."
    return (
        "" if state.up == (one.side if state.settings.order == "sides" else one.id) else f"It is not {one.name}'s turn."
    )


def close_turn(play: Play[Any], one: Combatant) -> None:
    one.acting = False
    if one.tags:
        tags.count_turn(play, one)
    if one.id not in play.state.done:
        play.state.done.append(one.id)


def begin_round(play: Play[Any]) -> None:
    state = play.state
    if state.clocks and state.round:
        clocks.count_round(play)
    state.round += 1
    state.done = []
    state.up = ""
    play.tell(RoundBegan(round=state.round))


def move_on(play: Play[Any], actor: str = "") -> None:
    """Run after every step, since a knock-out or a newcomer can change who is up as well as an ended turn."""
    state = play.state
    cast = state.combatants
    # Most steps leave their actor's turn going, and whoever stands last is the likeliest to have one to come.
    if not state.fighting or (actor in cast and is_waited_on(state, cast[actor])):
        return
    for one in reversed(cast.values()):
        if is_waited_on(state, one):
            return
    if not call_next(state) and any(not (one.down or one.thing) for one in state.present()):
        begin_round(play)
        call_next(state)


def call_next(state: State[Any]) -> bool:
    """Pass the turn within this round, if anyone is left to take it."""
    able = yet_to_act(state)
    if state.settings.order != "sides":
        state.up = able[0].id if able and state.settings.order == "fixed" else ""
        return bool(able)
    for one in able:
        if one.side not in state.sides:
            state.sides.append(one.side)
    # A side that is done stays done, even if one of its own is revived later in the round.
    later = state.sides[state.sides.index(state.up) + 1 :] if state.up in state.sides else state.sides
    for side in later:
        if any(one.side == side for one in able):
            state.up = side
            return True
    return False
