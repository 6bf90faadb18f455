"""Clocks: counts on the board that fill by hand, by checks or by rounds."""

from typing import Any

from rules import limits
from rules.common.board import SeenClock
from rules.common.events import ClockMoved
from rules.common.intents import Intent, MoveClock
from rules.common.objectives import objective_named, settle_objective
from rules.common.play import Play
from rules.common.state import Clock, State, Viewer
from rules.fields import Choice, Field
from rules.names import name_key
from rules.problems import Refusal

# The fields of a request for a roll that name clocks.
RESULTS = ("success", "failure")
SIZES = f"A clock has from 1 to {limits.CLOCK_SIZE} parts."


def clock_named(state: State[Any], typed: str) -> str | None:
    return next((name for name in state.clocks if name_key(name) == name_key(typed)), None)


def no_such_clock(typed: str) -> str:
    return f"There is no clock called “{typed.strip()}”."


def require_clock(state: State[Any], typed: str, path: str) -> str:
    """Its name as the board spells it. A blank stays blank."""
    name = clock_named(state, typed) if typed.strip() else ""
    if name is None:
        raise Refusal(no_such_clock(typed), path)
    return name


def result_clocks(state: State[Any], request: Intent) -> list[str]:
    """The clock that a success moves and the one that a failure does, for a game's own request for a roll."""
    return [require_clock(state, getattr(request, result), result) for result in RESULTS]


def set_clock(play: Play[Any], intent: MoveClock) -> None:
    state = play.state
    if not intent.name.strip():
        raise Refusal("Name the clock.", "name")
    if intent.size is not None and not 1 <= intent.size <= limits.CLOCK_SIZE:
        raise Refusal(SIZES, "size")
    if intent.remove:
        name = require_clock(state, intent.name, "name")
        gone = state.clocks.pop(name)
        play.tell(ClockMoved(name=name, removed=True, audience=() if gone.secret else None))
        return
    known = clock_named(state, intent.name)
    name = known or add_clock(state, intent)
    clock = state.clocks[name]
    was_full, was_secret = clock.value == clock.size, clock.secret
    clock.size = intent.size or clock.size
    for field in ("secret", "per_round", "when_full"):
        if (given := getattr(intent, field)) is not None:
            setattr(clock, field, given)
    if intent.objective is not None:
        clock.objective = intent.objective.strip()
    is_new = known is None or (was_secret and not clock.secret)
    value = (clock.value if intent.value is None else intent.value) + (intent.by or 0)
    turn_to(play, name, value, was_full, is_new, adds_objective=bool(intent.objective))


def add_clock(state: State[Any], intent: MoveClock) -> str:
    if not intent.size:
        raise Refusal(f"{no_such_clock(intent.name)} To make one, give its size.", "name")
    if len(state.clocks) >= limits.CLOCKS:
        raise Refusal(f"The board holds at most {limits.CLOCKS} clocks. Remove one first.", "name")
    state.clocks[name := " ".join(intent.name.split())] = Clock(intent.size)
    return name


def move_clock(play: Play[Any], typed: str, by: int) -> None:
    """For a check or a round. A clock that has been removed, or can go no further, is left alone."""
    if typed and (name := clock_named(play.state, typed)):
        clock = play.state.clocks[name]
        if clock.value != (clock.size if by > 0 else 0):
            turn_to(play, name, clock.value + by, clock.value == clock.size)


def turn_to(
    play: Play[Any], name: str, value: int, was_full: bool, is_new: bool = False, adds_objective: bool = False
) -> None:
    clock = play.state.clocks[name]
    was, clock.value = clock.value, min(max(value, 0), clock.size)
    filled = clock.value == clock.size and not was_full
    moved = ClockMoved(name=name, value=clock.value, size=clock.size, was=None if is_new else was, filled=filled)
    # An open clock is on everyone's board, even when a secret roll moves it.
    moved.audience = () if clock.secret else None
    play.events.append(moved)
    if adds_objective and clock.objective and not objective_named(play.state, clock.objective):
        settle_objective(play, clock.objective, "open")
    goal = objective_named(play.state, clock.objective) if filled and clock.objective else None
    if goal and not (goal.done or goal.failed):
        only_for, play.only_for = play.only_for, None
        settle_objective(play, goal.text, clock.when_full)
        play.only_for = only_for


def count_round(play: Play[Any]) -> None:
    for name, clock in play.state.clocks.items():
        if clock.per_round:
            move_clock(play, name, clock.per_round)


def seen_clocks(state: State[Any], viewer: Viewer) -> tuple[SeenClock, ...]:
    return tuple(
        SeenClock(name, clock.value, clock.size, clock.secret, note_on(clock))
        for name, clock in state.clocks.items()
        if viewer.gm or not clock.secret
    )


def note_on(clock: Clock) -> str:
    notes = [f"{clock.per_round:+} each round."] if clock.per_round else []
    if clock.objective:
        notes.append(f"When it is full, “{clock.objective}” {'is met' if clock.when_full == 'done' else 'fails'}.")
    return " ".join(notes)


def clock_choices(state: State[Any]) -> tuple[Choice, ...]:
    """For the GM alone."""
    return tuple(Choice(name, name, f"{clock.value} of {clock.size}") for name, clock in state.clocks.items())


def check_clock_fields(state: State[Any]) -> tuple[Field, ...]:
    """What a request for a roll asks, if there is a clock for its result to move."""
    if not state.clocks:
        return ()
    offered = (Choice("", "No clock"), *clock_choices(state))
    return tuple(Field(result, f"Each {result} fills", "one", "", offered) for result in RESULTS)
