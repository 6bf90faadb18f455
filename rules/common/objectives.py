"""The objectives on the board."""

from typing import Any, Literal

from rules import limits
from rules.common.events import ObjectiveSet
from rules.common.play import Play
from rules.common.state import Objective, State
from rules.names import name_key
from rules.problems import Refusal


def objective_named(state: State[Any], text: str) -> Objective | None:
    return next((goal for goal in state.objectives if name_key(goal.text) == name_key(text)), None)


def settle_objective(play: Play[Any], text: str, status: Literal["open", "done", "failed", "removed"]) -> None:
    """An open one is added, if it is not there."""
    goals = play.state.objectives
    if not text.strip():
        raise Refusal("Say what the objective is.", "objective")
    if (goal := objective_named(play.state, text)) is None:
        if status != "open":
            raise Refusal("There is no such objective on the board.", "objective")
        if len(goals) >= limits.OBJECTIVES:
            raise Refusal(f"The board holds at most {limits.OBJECTIVES} objectives.", "objective")
        goals.append(goal := Objective(text.strip()))
    goal.done, goal.failed = status == "done", status == "failed"
    if status == "removed":
        goals.remove(goal)
    play.tell(ObjectiveSet(text=goal.text, status=status))
