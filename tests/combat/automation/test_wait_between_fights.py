"""Rolls that the GM asks for and “your post next”, in every game, and what triggers do to automatic play."""

import msgspec
import pytest

from combat.models import Encounter
from tests.combat.automation.clockwork import foes_pass, go_away, heroes_pass, notices, played

REQUESTS = {
    "command-1.4": {"stat": "agl", "difficulty": 6},
    "aimhack": {"skill": "stealth", "difficulty": 12},
    "duality": {"focus": "ego"},
}


@pytest.fixture(params=REQUESTS)
def scene(request, set_table):
    table = set_table(request.param)
    table.ash = table.person("alder")
    table.ash.join(msgspec.to_builtins(Encounter.objects.get().game.books.examples()[0]))
    table.gm.ok("put", "deadline/", {"hours": 24})
    table.gm.step("clock", name="Tries", size=9)
    table.ask = lambda: table.gm.step("ask", table.ash.id, success="Tries", failure="Tries", **REQUESTS[table.ruleset])
    return table


def test_a_roll_is_asked_for_nudged_reminded_and_then_made(scene, clock):
    scene.ask()
    scene.ask()
    clock.wait()
    assert "Your turn in The Ford: a roll for" in notices(scene.ash)
    scene.gm.ok("post", "nudge/", {"combatant": scene.ash.id})
    assert "turn to roll" in notices(scene.ash)
    clock.wait(18.1)
    assert "the site rolls for you" in notices(scene.ash)
    clock.wait(6.1)
    seen = scene.ash.sees()
    assert (seen["waiting_on"], seen["clocks"]["Tries"]["value"]) == ([], 2)
    assert "roll was made for you" in notices(scene.ash)


def test_a_post_is_waited_for_until_it_comes(scene, clock):
    scene.gm.step("call", scene.ash.id)
    clock.wait()
    assert "a post from" in notices(scene.ash)
    assert list(scene.ash.ok("get", "deadline/")["due"]) == [scene.ash.id]
    scene.ash.step("post", text="Here.")
    clock.run_out()
    assert (notices(scene.ash), played(scene, "deadline")) == ("", [])


def test_a_post_that_never_comes_is_passed_over(scene, clock):
    scene.gm.step("call", scene.ash.id)
    clock.run_out()
    assert scene.gm.sees()["waiting_on"] == []
    assert "goes on without" in notices(scene.ash)


def test_a_check_out_of_turn_is_rolled_for_one_who_is_away_and_is_no_turn_for_a_batch(table, clock):
    table.bea.step("end_turn")
    table.gm.step("ask", table.bea.id, table.orc, stat="agl", difficulty=6)
    go_away(table.bea)
    clock.wait()
    assert played(table, "away") == [("Bea", "check")]
    assert table.gm.ok("get", "batch/")["turns"] == []


def test_a_turn_that_comes_during_a_wait_for_a_roll_gets_its_whole_time(table, clock):
    table.gm.ok("put", "deadline/", {"hours": 24, "times_gm": True})
    table.gm.step("ask", table.orc, stat="agl", difficulty=6)
    clock.wait(17)
    heroes_pass(table)
    clock.wait(17)
    clock.wait(6.5)
    assert played(table, "deadline") == []


def plan(table, **more):
    heroes_pass(table)
    table.ash.ok(
        "put", f"combatants/{table.ash.id}/plan/", {"steps": [{"do": "strike", "targets": [table.orc]}], **more}
    )


def test_a_plan_stops_for_a_wind_up_that_its_author_has_not_seen(table, clock):
    plan(table)
    steps = [{"do": "announce", "words": "Boom."}]
    table.gm.step("trigger", name="Megaflare", shown=True, when={"type": "round", "number": 5}, steps=steps)
    foes_pass(table)
    clock.wait()
    assert "Megaflare" in table.ash.ok("get", f"combatants/{table.ash.id}/plan/")["stopped"]


def test_a_plan_does_not_foresee_a_secret_trigger(table, clock):
    plan(table)
    steps = [{"do": "adjust", "targets": [table.ash.id], "hp": 0}]
    table.gm.step("trigger", when={"type": "turn", "who": table.ash.id}, steps=steps)
    foes_pass(table)
    clock.wait()
    assert played(table, "planned") == [("Ash", "strike"), ("Ash", "end_turn")]
    assert table.ash.combatant(table.ash.id)["down"]


def test_an_automatic_turn_leaves_a_deadly_trigger_to_the_gm(table, clock):
    steps = [{"do": "adjust", "targets": [table.ash.id], "hp": 0}]
    table.gm.step("trigger", when={"type": "turn", "who": table.ash.id}, steps=steps)
    go_away(table.ash)
    clock.wait()
    assert ("could knock Ash out" in notices(table.gm), "knock" in notices(table.ash)) == (True, False)
    assert not table.ash.combatant(table.ash.id)["down"]
