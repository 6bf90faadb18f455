"""Corners of the log where a page could go stale, or a step land in the wrong place."""

from django.test import Client

from combat.access import seat_at
from combat.automation.worker import Timekeeper
from combat.polling import poll_address


def is_woken(person, act):
    address = poll_address(seat_at(person.user, person.table.id))
    act()
    return Client().get(address).status_code == 205


def test_a_whisper_wakes_other_pages_only_if_it_changes_their_board(table):
    def whisper():
        table.ash.step("post", text="Psst", secret=True)

    table.gm.step("end_fight")
    assert not is_woken(table.bea, whisper)
    table.gm.step("adjust", table.ash.id, ip=10, reason="Shopping")
    table.ash.step("provision", table.ash.id, name="tent")
    before = table.bea.sees()
    assert is_woken(table.bea, whisper) == (table.bea.sees() != before)


def test_an_undo_is_nobodys_action_whatever_actor_comes_with_it(table):
    for actor in (table.ash.id, "x" * 100):
        slip = table.ash.step("guard")
        assert table.gm.step("undo", actor=actor)["post"] != slip["post"]
        assert table.gm.log()[-1]["actor"] == ""


def test_a_plan_for_someone_whose_joining_is_undone_does_not_stop_the_clock(table):
    rat = table.add({"name": "Rat"})
    table.gm.ok("put", f"combatants/{rat}/plan/", {"steps": [{"do": "guard"}]})
    table.gm.step("undo")
    keeper = Timekeeper()
    keeper.tick()
    assert not keeper.failed
    assert "Rat" not in table.gm.browser.get("/").text
    table.gm.page()
