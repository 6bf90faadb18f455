"""What wins and loses a staged fight, apart from being the last side standing."""

from typing import Any

from rules.common.state import Combatant, Scene, State, Trigger
from rules.names import name_key
from rules.triggers.sheets import every_step
from rules.triggers.targets import meant


def steps_in(state: State[Any]) -> list[dict[str, Any]]:
    return [step for trigger in state.triggers for step in every_step(trigger.steps)]


def settled_by_itself(state: State[Any], status: str) -> set[str]:
    """The keys of the objectives that a clock or a trigger can settle in that way."""
    texts = [clock.objective for clock in state.clocks.values() if clock.when_full == status]
    for step in steps_in(state):
        if (step.get("when_full", "done") if step["do"] == "clock" else step.get("status")) == status:
            texts.append(step.get("objective") or "")
    settled = {name_key(goal.text) for goal in state.objectives if goal.done or goal.failed}
    return {name_key(text) for text in texts if text} - settled


def wins(state: State[Any], trigger: Trigger) -> bool:
    """Whether its steps win the fight, or help to."""
    winning = {name_key(name) for name, clock in state.clocks.items() if clock.objective and clock.when_full == "done"}
    return any(
        step.get("result") == "won"
        or step.get("status") == "done"
        or (step["do"] == "clock" and step.get("by", 0) > 0 and name_key(step.get("name", "")) in winning)
        for step in trigger.steps
    )


def prize_in(scene: Scene[Any], party: str) -> Combatant | None:
    """An enemy whose fall wins the fight, or helps to."""
    for trigger in scene.state.triggers:
        if trigger.when.type == "falls" and wins(scene.state, trigger):
            for one in meant(scene, trigger.when.who, trigger.owner):
                if one.side != party and not one.down:
                    return one
    return None


def awaits_reinforcements(state: State[Any]) -> bool:
    """Whether a later round brings more combatants, so that a cleared field is not yet a win."""
    return any(
        not trigger.owner and (trigger.when.number or 0) > state.round and trigger.when.type == "round"
        for trigger in state.triggers
        if any(step["do"] == "summon" for step in trigger.steps)
    )
