"""Short ways to write triggers, and a boss that uses them all."""

from rules.command.fighter import Npc
from rules.parsing import parse

CHERUB = {"name": "Cherub", "hp": 6, "actions": 1, "reacts": False}


def step(do, *targets, **fields):
    return {"do": do, "targets": [getattr(each, "id", each) for each in targets], **fields}


def tag(name, target="ash"):
    return step("adjust", target, tag=name)


def trigger(type, *steps, name="", shown=False, clock="", **when):
    return {"when": {"type": type, "name": clock, **when}, "steps": list(steps), "name": name, "shown": shown}


def add(fight, *args, **fields):
    """Sets a trigger, and returns its id."""
    fight.step("trigger", **trigger(*args, **fields))
    return fight.last.outcome["id"]


def named(fight, name):
    return next(one for one in fight.state.present() if one.name == name)


def seraph(**changes):
    wind_up = trigger("turn", step("improvise", "heroes", name="Nova", amount=9, source="me"), who="me")
    sheet = {
        "name": "Seraph",
        "hp": 40,
        "reacts": False,
        "immune": ["Fire"],
        "forms": [{"name": "Risen Seraph", "hp": 50, "actions": 3}, CHERUB, {"name": "Core", "hp": 5, "actions": 0}],
        "triggers": [
            trigger("start", step("summon", sheet="Core")),
            trigger("falls", step("adjust", "me", condition="stun", turns=2), who="Core", name="Cracked"),
            trigger(
                "hp",
                step("announce", words="Enough."),
                step("transform", "me", sheet="risen seraph"),
                step("summon", sheet="Cherub", count=2),
                who="me",
                name="Ascend",
            ),
            trigger("round", {**wind_up, "do": "trigger", "name": "Nova", "shown": True}, every=2, name="Gather"),
        ],
    }
    return parse(sheet | changes, Npc)


def seat(fight, sheet, id="boss"):
    return fight.seat(sheet, id, "foes", npc=True)
