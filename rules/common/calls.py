"""“Your post next”: waiting on someone where there are no turns to wait for."""

from collections.abc import Sequence
from typing import Any

from rules.common.events import Called
from rules.common.intents import Call
from rules.common.play import Play
from rules.common.state import Combatant, State
from rules.problems import Refusal


def why_not_call(state: State[Any]) -> str:
    return "In a fight, the turn order says who is next." if state.round else ""


def call(play: Play[Any], intent: Call) -> None:
    named = play.find_all(intent.targets)
    if named and not intent.withdraw:
        call_on(play, named, "targets")
        return
    called = [one for one in named or play.state.present() if one.called]
    if not called:
        raise Refusal(
            "Nobody's post is being waited for." if intent.withdraw else "Choose whose post is next.", "targets"
        )
    for one in called:
        one.called = False
        play.tell(Called(subject=one.id, withdrawn=True))


def call_on(play: Play[Any], called: Sequence[Combatant], path: str) -> None:
    if why := why_not_call(play.state):
        raise Refusal(why, path)
    for one in called:
        one.called = True
        play.tell(Called(subject=one.id))
