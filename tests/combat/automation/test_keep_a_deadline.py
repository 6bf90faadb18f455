from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import OperationalError, connection

from accounts.models import Profile
from combat.access import seat_at
from combat.automation import jobs
from combat.automation.worker import Timekeeper
from combat.models import Encounter
from combat.visibility.timers import timer_lines
from rules.registry import game_of
from rules.storage import plain
from tests.combat.automation.clockwork import adjust, foes_pass, give_orders, heroes_pass, notices, played
from tests.combat.tables import foe, soup_of


@pytest.fixture
def timed(table):
    table.gm.ok("put", "deadline/", {"hours": 24})
    return table


def lines(person):
    return timer_lines(seat_at(person.user, person.table.id), person.id)


def test_a_reminder_comes_first_and_then_the_turn_is_passed_once(timed, clock):
    timed.bea.step("end_turn")
    clock.wait(17.9)
    assert "left to play" not in notices(timed.ash)
    clock.wait(0.2)
    assert "6 hours left to play Ash" in notices(timed.ash)
    clock.wait(5.9)
    assert played(timed, "deadline") == []
    clock.wait(0.2)
    clock.wait(100)
    assert played(timed, "automatic: deadline") == [("Ash", "end_turn")]


def test_after_an_outage_the_reminder_still_gives_its_warning(timed, clock):
    clock.wait(500)
    assert played(timed, "deadline") == []
    clock.wait(6.1)
    assert len(played(timed, "deadline")) == 2


def test_a_late_turn_follows_standing_orders(timed, clock):
    give_orders(timed.ash, {"do": "attack", "using": "command"})
    clock.run_out()
    assert played(timed, "deadline")[:2] == [("Ash", "command"), ("Ash", "end_turn")]


def test_the_gms_combatants_are_timed_only_if_asked(timed, clock):
    heroes_pass(timed)
    clock.run_out()
    assert played(timed, "deadline") == []
    timed.gm.ok("put", "deadline/", {"hours": 24, "times_gm": True})
    clock.run_out()
    assert played(timed, "deadline") == [("Orc", "end_turn"), ("Imp", "end_turn")]


def test_damage_over_time_that_would_knock_out_stops_for_the_gm(timed, clock):
    adjust(timed, timed.ash.id, hp=3)
    adjust(timed, timed.ash.id, condition="dot", turns=2)
    clock.run_out()
    clock.run_out()
    assert played(timed, "deadline") == [("Bea", "end_turn")]
    assert notices(timed.gm).count("could knock Ash out") == 1
    assert lines(timed.bea) == ("Automatic play has stopped for Ash, and waits for the GM.",)
    adjust(timed, timed.ash.id, hp=10)
    timed.gm.ok("post", "deadline/restart/")
    clock.run_out()
    assert timed.gm.combatant(timed.ash.id)["pools"]["hp"] == 7


def test_an_enemys_late_turn_does_not_set_off_a_mine_that_would_fell_a_hero(table, clock):
    table.gm.ok("put", "deadline/", {"hours": 24, "times_gm": True})
    adjust(table, table.orc, condition="mine", turns=3)
    adjust(table, table.ash.id, hp=2)
    table.ash.step("strike", table.orc)
    heroes_pass(table)
    clock.run_out()
    assert table.gm.ok("get", "deadline/")["halted"] == [table.orc]
    assert not table.gm.combatant(table.ash.id)["down"]


def test_in_aimhack_it_stops_before_a_hit_could_take_the_last_hp(set_table, clock):
    table, game = set_table("aimhack"), game_of("aimhack")
    ogre, coco = table.add(plain(game.npcs.examples()[0])), table.person("cedar")
    coco.join(plain(game.books.examples()[0]))
    give_orders(table.gm, {"do": "attack"}, to=ogre)
    adjust(table, coco.id, hp=1)
    table.gm.step("start_fight")
    table.gm.ok("put", "deadline/", {"hours": 24, "times_gm": True})
    clock.run_out()
    assert (played(table, "deadline"), table.gm.ok("get", "deadline/")["halted"]) == ([], [ogre])


def test_an_undo_gives_the_turn_its_whole_time_again(timed, clock):
    timed.bea.step("end_turn")
    clock.run_out()
    timed.gm.step("undo")
    clock.wait(17)
    assert timed.ash.id in timed.gm.sees()["waiting_on"]
    clock.run_out()
    assert len(played(timed, "deadline")) == 2


def test_skipped_days_fall_in_the_gms_time_zone(table):
    Profile.objects.create(user=table.gm.user, time_zone="Asia/Tokyo")
    due = table.gm.ok("put", "deadline/", {"hours": 8, "skip": ["Tuesday", "wednesday"]})["due"][table.ash.id]
    # It is 18:00 on Monday there, so six hours run today and two on Thursday.
    assert due.startswith("2031-03-05T17:00")
    assert lines(table.ash) == ("Ash and Bea are due by Wed 5 Mar, 17:00.",)


def test_a_paused_clock_starts_afresh_on_the_day(timed, clock):
    timed.gm.browser.post(timed.url + "deadline/", {"hours": "24", "paused_until": "2031-03-10"})
    assert lines(timed.ash) == ("The timer is paused until Mon 10 Mar, 00:00.",)
    clock.wait(7 * 24)
    assert lines(timed.ash) == ("Ash and Bea are due by Tue 11 Mar, 00:00.",)


def test_a_fight_that_everyone_has_left_stops_and_asks(table, clock):
    table.gm.ok("put", "deadline/", {"hours": 24, "times_gm": True})
    for _ in range(12):
        clock.run_out()
    assert table.gm.sees()["round"] == 5
    assert "nobody has posted" in notices(table.gm)


def test_a_hidden_combatants_clock_is_not_shown(table):
    table.add(foe("Lurker"), hidden=True)
    table.gm.ok("put", "deadline/", {"hours": 24, "times_gm": True})
    heroes_pass(table)
    foes_pass(table)
    assert (lines(table.ash), table.ash.ok("get", "deadline/")["due"]) == ((), {})
    assert "Lurker" in table.gm.page("deadline/")


def test_members_read_it_and_only_gms_set_it(timed):
    assert "24 hours" in timed.ash.page("deadline/")
    assert timed.ash.send("put", "deadline/", {"hours": 1}).status_code == 403
    assert timed.ash.browser.post(timed.url + "deadline/", {"do": "off"}).status_code == 403


@pytest.mark.parametrize(
    "typed",
    [
        {"hours": "soon"},
        {"hours": "nan"},
        {"hours": "1e999"},
        {"hours": ""},
        {"hours": "24", "reminder": "24"},
        {"hours": "24", "paused_until": "9999-12-31"},
        {"hours": "24", "paused_until": "tomorrow"},
        {"hours": "24", "skip": ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]},
    ],
)
def test_terms_that_make_no_sense_are_refused_and_kept(table, typed):
    answer = table.gm.browser.post(table.url + "deadline/", typed)
    assert answer.status_code == 400
    assert soup_of(answer.text).select_one("[name=hours]").get("value", "") == typed["hours"]


@pytest.mark.django_db(transaction=True)
def test_two_sweepers_that_both_find_a_turn_late_play_it_once(timed, clock, monkeypatch):
    timed.bea.step("end_turn")
    give_orders(timed.ash, {"do": "attack", "using": "strike"})
    clock.wait(18.1)
    clock.ahead += int(7 * 3_600e9)
    both_found_it, seat_for = Barrier(2, timeout=10), jobs.seat_for
    monkeypatch.setattr(jobs, "seat_for", lambda *job: (both_found_it.wait(), seat_for(*job))[1])

    def sweep(_):
        try:
            jobs.sweep(timed.id)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(sweep, range(2)))
    assert played(timed, "deadline") == [("Ash", "strike"), ("Ash", "end_turn")]


def test_a_post_that_comes_during_a_sweep_leaves_the_encounter_unswept(table, monkeypatch):
    monkeypatch.setattr(jobs, "announce", lambda id: table.ash.step("end_turn"))
    jobs.sweep(table.id)
    assert Encounter.objects.get(id=table.id).unswept


def test_one_encounters_failure_does_not_hold_up_another(table, clock):
    broken = table.gm.api.post("/api/encounters/", {"title": "Broken"}).json()["id"]
    Encounter.objects.filter(id=broken).update(ledger_text="?", unswept=True)
    keeper = Timekeeper()
    keeper.tick()
    assert list(keeper.failed) == list(Encounter.objects.filter(unswept=True).values_list("id", flat=True)) == [broken]


@pytest.mark.django_db(transaction=True)
def test_the_timekeeper_outlives_an_outage(table):
    def down(*_):
        raise OperationalError("The database is down.")

    keeper = Timekeeper()
    with connection.execute_wrapper(down):
        assert not keeper.tick_through_outages()
    assert keeper.tick_through_outages()
    assert "Your turn" in notices(table.ash)


def test_an_idle_round_only_reads(timed, django_assert_num_queries):
    keeper = Timekeeper()
    keeper.tick()
    with django_assert_num_queries(3):
        keeper.tick()


@pytest.mark.parametrize(
    ("hours", "allowed", "reminder"),
    [
        (48, "48 hours", "12 hours"),
        (1, "1 hour", "15 minutes"),
        (6, "6 hours", "1.5 hours"),
        (0.01, "36 seconds", "9 seconds"),
    ],
)
def test_the_page_gives_each_time_in_a_unit_that_fits(table, hours, allowed, reminder):
    table.gm.ok("put", "deadline/", {"hours": hours})
    assert f"<b>{allowed}</b>, with a reminder {reminder} before" in table.ash.page("deadline/")


def test_turning_the_timer_off_says_so(timed):
    page = timed.gm.browser.post(f"{timed.url}deadline/", {"do": "off"}, follow=True).text
    assert "The timer is off." in page and "The timer is set." not in page
