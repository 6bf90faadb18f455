"""A step is for the turn in which it was chosen, and never spends a later one."""

import pytest

from tests.combat.automation.clockwork import foes_pass, heroes_pass
from tests.combat.tables import text_of


def next_round(table):
    heroes_pass(table)
    foes_pass(table)


def next_fight(table):
    table.gm.step("end_fight")
    table.gm.step("start_fight")


def is_up(table):
    return table.ash.id in table.gm.sees()["waiting_on"]


def test_an_end_turn_from_the_last_round_is_refused_and_keeps_its_words(table):
    form = table.ash.form("End turn", text="From the old tab")
    next_round(table)
    answer = table.ash.browser.post(table.url, form)
    assert answer.status_code == 409 and is_up(table)
    assert "drawn in round 1, and this is round 2" in text_of(answer.text) and "From the old tab" in answer.text
    assert table.ash.press("End turn").status_code == 302 and not is_up(table)


def test_an_end_turn_from_the_last_fight_is_refused_and_keeps_its_words(table):
    form = table.ash.form("End turn", text="From the old tab")
    next_fight(table)
    answer = table.ash.browser.post(table.url, form)
    assert answer.status_code == 409 and is_up(table)
    assert "a fight that is now over" in text_of(answer.text) and "From the old tab" in answer.text


@pytest.mark.parametrize("move_on", [next_round, next_fight])
def test_an_action_cannot_spend_a_later_turn(table, move_on):
    since = table.ash.sees()["seq"]
    move_on(table)
    latest = table.gm.sees()["seq"]
    assert "Nothing was rolled" in table.ash.refused("strike", table.orc, since=since)
    assert table.gm.sees()["seq"] == latest


def test_a_batch_from_the_last_fight_is_refused(table):
    since = table.gm.sees()["seq"]
    next_fight(table)
    answer = table.gm.send("post", "batch/", {"turns": [{"actors": [table.ash.id], "steps": []}], "since": since})
    assert answer.status_code == 400 and is_up(table)


def test_an_old_page_cannot_end_the_next_fight(table):
    since = table.gm.sees()["seq"]
    next_fight(table)
    assert "now over" in table.gm.refused("end_fight", since=since)
    since = table.gm.sees()["seq"]
    next_round(table)
    table.gm.step("end_fight", since=since)


def test_other_peoples_turns_make_nothing_stale(table):
    heroes_pass(table)
    since = table.ash.sees()["seq"]
    foes_pass(table)
    table.ash.step("strike", table.orc, since=since)


def test_a_turn_that_is_on_again_after_an_undo_takes_the_old_pages_step(table):
    since = table.ash.sees()["seq"]
    next_fight(table)
    table.gm.step("undo")
    table.gm.step("undo")
    table.ash.step("end_turn", since=since)
    assert not is_up(table)


def test_a_plan_drawn_up_in_the_last_fight_is_refused(table):
    path, since = f"combatants/{table.ash.id}/plan/", table.ash.sees()["seq"]
    next_fight(table)
    answer = table.ash.send("put", path, {"steps": [], "text": "Old words", "since": since})
    assert answer.status_code == 400 and "now over" in answer.text
    table.ash.ok("put", path, {"steps": [], "text": "Old words", "since": table.ash.sees()["seq"]})
