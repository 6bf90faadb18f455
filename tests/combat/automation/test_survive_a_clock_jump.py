import json
import re

import pytest

from combat.automation import worker
from combat.models import Encounter
from combat.timeline import HOUR, SECOND, Timeline
from combat.visibility.encounter_list import listings_for
from tests.combat.automation.clockwork import foes_pass, heroes_pass, hours_from_now, notices, played

YEAR = 365 * 24
JUMPS = pytest.mark.parametrize("hours", [YEAR, -YEAR, 500 * YEAR, 3, -3])


@pytest.fixture
def timed(table, clock):
    table.gm.ok("put", "deadline/", {"hours": 24})
    clock.wait(2)
    return table


def ages(person):
    return [-hours_from_now(step["time"]) for step in person.log()]


def hours_left(person):
    return hours_from_now(person.ok("get", "deadline/")["due"][person.id])


def export(table):
    return json.loads(table.gm.send("get", "export/?as=json&secrets=true").getvalue())


def times_once_imported(table, file):
    answer = table.gm.api.post("/api/transcripts/", file)
    assert answer.status_code == 201, answer.content
    return [
        step["time"] for step in table.gm.api.get(f"/api/encounters/{answer.json()['id']}/steps/").json()["results"]
    ]


@JUMPS
def test_what_was_posted_before_during_and_after_a_jump_is_dated_rightly(timed, clock, hours):
    clock.wait(hours)
    timed.bea.step("guard")
    clock.wait(-hours)
    clock.wait(1)
    timed.bea.step("end_turn")
    assert ages(timed.ash) == [3, 3, 3, 3, 3, 1, 0]
    assert hours_left(timed.ash) == 21
    (listing,) = listings_for(timed.ash.user)
    assert (hours_from_now(listing.active), hours_from_now(listing.yours[0].since)) == (0, -3)
    seqs = [step["seq"] for step in timed.gm.log()]
    assert seqs == sorted(set(seqs))
    assert seqs[-1] < 2**53
    assert times_once_imported(timed, export(timed)) == [step["time"] for step in timed.gm.log()]


@JUMPS
def test_a_wait_that_began_during_a_jump_has_its_whole_time_and_no_more(timed, clock, hours):
    heroes_pass(timed)
    clock.wait(hours)
    foes_pass(timed)
    clock.wait()
    clock.wait(-hours)
    assert hours_left(timed.ash) == 24
    clock.wait(2)
    clock.wait(15.9)
    assert "left to play" not in notices(timed.ash)
    clock.wait(0.2)
    clock.wait(6.1)
    assert len(played(timed, "deadline")) == 2


def test_an_encounter_that_was_opened_during_a_jump_comes_right(timed, clock):
    clock.wait(-YEAR)
    clock.wait(1)
    assert (ages(timed.ash), hours_left(timed.ash)) == ([1] * 5, 23)


def test_two_jumps_leave_the_time_between_them_alone(timed, clock):
    for _ in range(2):
        clock.wait(YEAR)
        timed.bea.step("post", text="Ahead.")
        clock.wait(-YEAR)
        clock.wait(1)
        timed.bea.step("post", text="Back.")
        clock.wait(1)
    assert ages(timed.ash)[4:] == [6, 4, 3, 2, 1]


def test_the_dates_stay_right_once_the_time_of_the_jump_really_comes(table, clock):
    clock.wait(10)
    table.bea.step("guard")
    clock.wait(-10)
    clock.wait(6)
    clock.wait(6)
    table.bea.step("end_turn")
    assert ages(table.ash)[4:] == [12, 12, 0]


def test_a_running_timekeeper_sits_out_a_short_jump(timed, clock, monkeypatch):
    clock.wait(17)
    keeper = worker.Timekeeper()
    clock.ahead += YEAR * HOUR * 1_000
    keeper.tick()
    assert played(timed, "deadline") == []
    monkeypatch.setattr(worker, "uptime", lambda real=worker.uptime: real() + 20 * SECOND)
    keeper.tick()
    assert len(played(timed, "deadline")) == 2


def test_an_encounter_whose_seq_was_left_a_year_ahead_comes_right(timed, clock, monkeypatch):
    heroes_pass(timed)
    with monkeypatch.context() as before_jumps_were_noted:
        before_jumps_were_noted.setattr(Timeline, "advance", lambda self, latest, now: max(now, latest + 1))
        clock.ahead += YEAR * HOUR * 1_000
        timed.gm.step("end_turn", actor=timed.orc)
        clock.ahead -= YEAR * HOUR * 1_000
        timed.gm.step("end_turn", actor=timed.imp)
    Encounter.objects.update(unswept=False)
    assert ages(timed.ash)[-1] == -YEAR
    clock.wait()
    clock.wait(1)
    assert (ages(timed.ash), hours_left(timed.ash)) == ([3] * 5 + [1] * 4, 23)


def test_a_post_that_was_drawn_during_a_jump_is_drawn_again(timed, clock):
    clock.wait(YEAR)
    timed.bea.step("guard")
    assert 'datetime="2032' in timed.ash.page()
    clock.wait(-YEAR)
    assert 'datetime="2032' not in timed.ash.page()


def test_gaps_after_a_jump_count_no_secret_steps():
    def gap(secret_steps):
        timeline, start = Timeline(), 1_000 * HOUR
        first = latest = timeline.advance(start + YEAR * HOUR, start)
        for second in range(secret_steps):
            latest = timeline.advance(latest, start + (second + 1) * SECOND)
        return timeline.advance(latest, start + HOUR) - first

    assert gap(0) == gap(1) == gap(7) == HOUR


def test_a_file_with_no_times_is_dated_by_its_seqs_but_never_in_the_future(timed, clock):
    clock.ahead += YEAR * HOUR * 1_000
    timed.bea.step("guard")
    file = json.loads(re.sub(r'"time": "[^"]*", ', "", json.dumps(export(timed))))
    clock.ahead -= YEAR * HOUR * 1_000
    Encounter.objects.all().delete()
    assert [hours_from_now(time) for time in times_once_imported(timed, file)] == [-2] * 5 + [0]
