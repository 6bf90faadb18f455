import pytest

from combat import log, posts, workload
from combat.models import Step
from rules.limits import STYLE_EFFECTS
from tests.combat.automation.batches import armies, play_as_suggested
from tests.combat.automation.clockwork import give_orders, go_away, heroes_pass

AVENGE = [
    {
        "when": "ally_attacked",
        "ifs": [{"type": "round", "compare": "at_most", "number": 50 + n}],
        "do": "damage",
        "to": "enemies",
        "amount": 1,
    }
    for n in range(20)
]


@pytest.fixture(autouse=True)
def _untimed(monkeypatch):
    monkeypatch.setattr(workload, "MOST_SECONDS", 10_000)


def test_a_batch_stops_between_turns_once_it_is_as_large_as_a_post_may_be(set_table):
    table = armies(set_table, 50, style={"features": [{"kind": "damage", "name": "Avenge", "rules": AVENGE}]})
    assert play_as_suggested(table)["skipped"] == []
    second = play_as_suggested(table)
    events = sum(step.events.count('"event":') for step in Step.objects.filter(post=second["post"]))
    assert workload.MOST_EVENTS < events < workload.MOST_EVENTS + 2 * STYLE_EFFECTS
    assert "Still to play, in another batch: Foes" in second["skipped"][0]
    waiting = len(table.gm.sees()["waiting_on"])
    play_as_suggested(table)
    assert 0 < len(table.gm.sees()["waiting_on"]) < waiting < 50


def test_an_ordinary_crowd_plays_in_one_batch(set_table):
    table = armies(set_table, 50)
    assert [play_as_suggested(table)["skipped"] for _ in range(2)] == [[], []]
    assert table.gm.sees()["round"] == 2


@pytest.mark.parametrize("limit", ["MOST_SECONDS", "MOST_MEGABYTES"])
def test_a_batch_that_is_out_of_room_still_plays_a_turn_and_keeps_its_prose(table, monkeypatch, limit):
    heroes_pass(table)
    suggested = table.gm.ok("get", "batch/")
    monkeypatch.setattr(workload, limit, -1)
    table.gm.ok("post", "batch/", {**suggested, "text": "They swarm."})
    assert (table.gm.sees()["waiting_on"], "They swarm." in table.ash.page()) == ([table.imp], True)


def test_the_screen_says_how_many_it_had_no_time_for(table, monkeypatch):
    heroes_pass(table)
    monkeypatch.setattr(workload, "MOST_SECONDS", -1)
    assert "1 more will be here once these have played" in table.gm.page("batch/")


def test_a_turn_with_a_long_log_goes_on_in_a_new_post(table, monkeypatch):
    monkeypatch.setattr(posts, "MOST_EVENT_KILOBYTES", 0)
    assert table.ash.step("guard")["post"] != table.ash.step("end_turn")["post"]


def test_plans_and_automatic_turns_add_no_attack_to_a_full_board(table, clock, monkeypatch):
    table.ash.ok("put", f"combatants/{table.ash.id}/plan/", {"steps": [{"do": "strike", "targets": [table.orc]}]})
    give_orders(table.bea, {"do": "attack"})
    go_away(table.bea)
    monkeypatch.setattr(log, "STATE_KILOBYTES", 0)
    clock.wait()
    assert [one["name"] for one in table.gm.sees()["combatants"] if one["incoming"]] == []
    assert table.gm.sees()["waiting_on"] == [table.ash.id]
