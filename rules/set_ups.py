"""A set-up: the enemies, objectives, clocks and triggers of a scene, apart from any encounter."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from msgspec import Struct

from rules.common.clocks import RESULTS
from rules.common.intents import MoveClock, SetObjective
from rules.common.lines import spell_names
from rules.common.state import BY_THE_GM, Scene
from rules.names import name_key
from rules.storage import plain
from rules.triggers.sheets import Steps, every_step, portable, renamed, with_each_step
from rules.triggers.targets import HEROES

# Stands for a combatant who is not part of the set-up.
NOBODY = "\n"


class Copies(Struct, frozen=True, omit_defaults=True):
    """One NPC of this sheet for each of `ids`, which are what the set-up's steps call them."""

    sheet: dict[str, Any]
    ids: tuple[str, ...]
    side: str = "foes"
    hidden: bool = False
    portrait: str = ""
    extra_hp: int = 0
    summoner: str = ""


class SetUp(Struct, frozen=True, omit_defaults=True):
    """`steps` are the GM's, taken once the enemies have joined. The `advice` is for GMs alone."""

    name: str
    premise: str = ""
    advice: str = ""
    enemies: tuple[Copies, ...] = ()
    steps: Steps = ()


@lru_cache(maxsize=16)
def shipped_set_ups(family: str) -> tuple[SetUp, ...]:
    module = f"rules.{family}.set_ups"
    return tuple(import_module(module).SET_UPS) if find_spec(module) else ()


def set_up_of(scene: Scene[Any], name: str, premise: str, portraits: Mapping[str, str]) -> SetUp:
    """Everyone is fresh in it and every clock is empty. An enemy's own triggers and summons come with its sheet."""
    state = scene.state
    groups: dict[tuple[str, str, bool, int, str], list[str]] = {}
    for one in state.present():
        if one.npc and not one.down and one.summoner in ("", BY_THE_GM):
            groups.setdefault((one.sheet, one.side, one.hidden, one.extra_hp, one.summoner), []).append(one.id)
    enemies = tuple(
        Copies(plain(scene.sheets[key]), tuple(ids), side, hidden, portraits.get(key, ""), extra_hp, summoner)
        for (key, side, hidden, extra_hp, summoner), ids in groups.items()
    )
    kept = {id for each in enemies for id in each.ids}
    others = {id: NOBODY if one.npc else HEROES for id, one in state.combatants.items() if id not in kept}
    objectives = (SetObjective(objective=goal.text) for goal in state.objectives)
    clocks = (
        MoveClock(
            name=name,
            size=clock.size,
            secret=clock.secret,
            per_round=clock.per_round,
            objective=clock.objective,
            when_full=clock.when_full,
        )
        for name, clock in state.clocks.items()
    )
    triggers = without_nobody(renamed(without_lost_clocks(portable(scene), state.clocks), others))
    return SetUp(name, premise, enemies=enemies, steps=(*map(plain, objectives), *map(plain, clocks), *triggers))


def without_nobody(steps: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """A step that is left with no target goes, and so does a trigger that is left with no moment or no step."""
    for step in map(dict, steps):
        if step.get("source") == NOBODY:
            del step["source"]
        if "targets" in step:
            step["targets"] = [word for word in dict.fromkeys(step["targets"]) if word != NOBODY]
        if "steps" in step:
            step["steps"] = list(without_nobody(step["steps"]))
        if step.get("targets", True) and step.get("steps", True) and step.get("when", {}).get("who") != NOBODY:
            yield step


def without_lost_clocks(steps: Steps, clocks: Iterable[str]) -> Steps:
    """A trigger can outlive a clock that its steps name, but could not be set again without it."""
    made = (step["name"] for step in every_step(steps) if step["do"] == "clock" and step.get("size"))
    known = set(map(name_key, (*clocks, *made)))

    def mend(step: dict[str, Any]) -> dict[str, Any]:
        about = step if step["do"] == "clock" else step.get("when", {})
        if (about is step or about.get("type") == "clock") and name_key(about["name"]) not in known:
            return step | {"targets": [NOBODY]}
        return {name: value for name, value in step.items() if name not in RESULTS or name_key(value) in known}

    return with_each_step(steps, mend)


def emptied(step: dict[str, Any]) -> dict[str, Any]:
    """Its clock may be on the board already, and full, from the last time that the set-up was played."""
    return {"value": 0} | step if step["do"] == "clock" else step


def counted_from(step: dict[str, Any], round: int) -> dict[str, Any]:
    """For a set-up that joins a fight in that round: a trigger's numbered round counts from there."""
    number = step.get("when", {}).get("number")
    return step | {"when": step["when"] | {"number": round + max(number - 1, 1)}} if number and round else step


def contents_of(set_up: SetUp) -> list[str]:
    """A line for each kind of thing in it, for a GM who is choosing one."""

    def named(do: str, field: str) -> list[str]:
        return [step.get(field) or "one with no name" for step in set_up.steps if step["do"] == do]

    own = (trigger.get("name") for each in set_up.enemies for trigger in each.sheet.get("triggers", ()))
    kinds = {
        "Enemies": [each.sheet["name"] + f" × {len(each.ids)}" * (len(each.ids) > 1) for each in set_up.enemies],
        "Objectives": named("objective", "objective"),
        "Clocks": named("clock", "name"),
        "Triggers": [*filter(None, own), *named("trigger", "name")],
    }
    return [f"{kind}: {spell_names(names, 8)}" for kind, names in kinds.items() if names]
