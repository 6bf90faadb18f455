"""Random fights with random triggers, played through the API."""

import random
import re
from collections import defaultdict

import pytest
from django.db import transaction

from combat.automation.jobs import sweep
from combat.models import Encounter, Post, Step
from tests.combat.tables import foe
from tests.routes import addresses

MARKERS = ["SecretTrigger", "SecretClock", "SecretWords", "SecretSummons", "SecretAttack", "SecretTag"]
# What differs each time that a page is drawn.
TOKENS = re.compile(r'name="(csrfmiddlewaretoken|nonce)"\s*value="\w+"|Last post .*')


def random_when(table, chance):
    who = chance.choice([table.orc, table.imp, table.ash.id, "foes"])
    return chance.choice(
        [
            {"type": "hp", "who": who, "percent": chance.choice([50, 90])},
            {"type": "falls", "who": who},
            {"type": "turn", "who": who, "every": chance.choice([None, 1])},
            {"type": "round", "every": chance.choice([1, 2])},
            {"type": "clock", "name": chance.choice(["Bell", "SecretClock"])},
        ]
    )


def random_steps(table, chance, secret=""):
    """With `secret`, all that they name is a marker."""
    whom = [chance.choice([table.orc, table.imp, table.bea.id, "heroes", "one_hero", "summons"])]
    steps = [
        {"do": "announce", "words": f"{secret}Words"},
        {"do": "improvise", "name": f"{secret}Attack", "targets": whom, "amount": "1d6", "condition": "slow"},
        {"do": "adjust", "targets": whom, "pool": "hp", "by": chance.choice([-40, -9, 9])},
        {"do": "adjust", "targets": whom, "tag": f"{secret}Tag", "turns": 1},
        {"do": "summon", "sheet": foe(f"{secret}Summons", hp=3), "hidden": chance.random() < 0.3},
        {"do": "transform", "targets": [table.orc], "sheet": foe(f"{secret}Summons", hp=45, immune=["fire"])},
        {"do": "clock", "name": chance.choice(["Bell", "SecretClock"]), "by": 1},
        {"do": "ask", "targets": ["heroes"], "stat": "agl", "difficulty": 6, "failure": "SecretClock"},
    ]
    return steps if secret else chance.sample(steps, 3)


def set_scene(table, chance):
    table.gm.step("clock", name="Bell", size=2, per_round=1)
    table.gm.step("clock", name="SecretClock", size=2, per_round=1, secret=True)
    for _ in range(6):
        table.gm.step(
            "trigger", name="SecretTrigger", when=random_when(table, chance), steps=random_steps(table, chance)
        )
    table.gm.step("trigger", when={"type": "round", "number": 99}, steps=random_steps(table, chance, "Secret"))


def play(table, chance):
    """One step from the menu of someone who is waited on. Returns what its sender was answered."""
    while waiting := table.gm.sees()["waiting_on"]:
        actor = chance.choice(waiting)
        person = {table.ash.id: table.ash, table.bea.id: table.bea}.get(actor, table.gm)
        offers = person.ok("get", f"options/?actor={actor}")["results"]
        steps = [each["step"] for each in offers if not each["reason"] and each["step"]["do"] not in ("post", "leave")]
        ends = [step for step in steps if step["do"] == "end_turn"]
        answer = person.send("post", "steps/", chance.choice(ends if ends and chance.random() < 0.5 else steps))
        if answer.status_code == 201:
            return "" if person is table.gm else f"{offers} {answer.text}"
    return None


def state(table):
    return Encounter.objects.get(id=table.id).state


@pytest.fixture(params=range(4))
def chance(request, monkeypatch):
    """The site's dice follow the seed too."""
    seeded = random.Random(request.param)
    monkeypatch.setattr("secrets.randbelow", seeded.randrange)
    return seeded


def test_undo_and_redo_restore_every_state_exactly(table, chance):
    set_scene(table, chance)
    states = [state(table)]
    while len(states) < 25 and play(table, chance) is not None:
        states.append(state(table))
    assert any("trigger_fired" in step.events for step in Step.objects.all())
    for earlier in reversed(states[:-1]):
        table.gm.step("undo")
        assert state(table) == earlier
    for later in states[1:]:
        table.gm.step("redo")
        assert state(table) == later


def crawl(table, person):
    """Address -> all that came back."""
    values = defaultdict(lambda: ["1"], encounter_id=[table.id], combatant=[table.ash.id, table.orc])
    values["post_id"] = Post.objects.filter(audience=None).order_by("-seq").values_list("id", flat=True)[:2]
    found = {}
    for address in addresses(values):
        if table.id in address or address.endswith(("/notices/", "/search/", "/me/data/")) or address == "/":
            queries = ["?as=json&secrets=1", "?as=bbcode", "?as=html"] if "export" in address else [""]
            for query in (*queries, f"?actor={table.ash.id}&q=words"):
                found[address + query] = TOKENS.sub(
                    "", person.browser.get(address + query).getvalue().decode(errors="replace")
                )
    return found


@pytest.mark.parametrize("chance", [2, 3], indirect=True)
def test_nothing_unfired_or_secret_reaches_a_player_in_the_course_of_a_fight(table, chance):
    set_scene(table, chance)
    told = [play(table, chance) or "" for _ in range(25)]
    table.gm.step("clock", name="SecretClock", by=2)
    table.gm.step("undo")
    table.gm.step("redo")
    sweep(table.id)
    seen, known = " ".join([*told, *crawl(table, table.ash).values()]), table.gm.page("triggers/")
    assert [marker for marker in MARKERS if marker in seen] == []
    assert [marker for marker in MARKERS if marker not in known + str(table.gm.log())] == []


def refusals(table):
    """What a player is told on trying to name a clock or a trigger, or to look ahead."""
    probes = [
        ("steps/", {"do": "clock", "name": "SecretClock", "by": 1}),
        ("steps/", {"do": "remove_trigger", "trigger": "SecretTrigger"}),
        ("steps/", {"do": "summon", "sheet": "SecretSummons"}),
        ("steps/", {"do": "check", "actor": table.ash.id}),
        ("steps/", {"do": "strike", "actor": table.ash.id, "targets": [table.orc], "dice": [10]}),
        ("steps/", {"do": "strike", "actor": table.ash.id, "targets": [table.orc], "dice": [10, 10, 1]}),
        (f"combatants/{table.ash.id}/plan/options/", {"steps": [{"do": "strike", "targets": [table.orc]}]}),
    ]
    with transaction.atomic():
        answers = [table.ash.send("post", *probe).text for probe in probes]
        transaction.set_rollback(True)
    return answers


@pytest.mark.parametrize("chance", [0, 1], indirect=True)
def test_a_player_cannot_tell_a_scene_with_secrets_from_one_without(table, chance):
    """Pages, odds and refusals are the same to the byte."""
    for _ in range(2):
        play(table, chance)
    sweep(table.id)
    crawl(table, table.ash)  # opening the page marks its posts as read
    before = crawl(table, table.ash), refusals(table)
    table.gm.step("clock", name="SecretClock", size=3, by=1, per_round=1, secret=True)
    steps = [each for each in random_steps(table, chance, "Secret") if each.get("name") != "Bell"]
    for when in (
        {"type": "hp", "who": table.orc, "percent": 1},
        {"type": "turn", "who": table.ash.id},
        {"type": "round", "every": 1},
    ):
        table.gm.step("trigger", name="SecretTrigger", when=when, steps=chance.sample(steps, 4))
    sweep(table.id)
    after = crawl(table, table.ash)
    for address, answer in after.items():
        assert answer.splitlines() == before[0][address].splitlines(), address
    assert refusals(table) == before[1]
