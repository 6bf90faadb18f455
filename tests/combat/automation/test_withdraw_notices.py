from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.notices.delivery import notify
from accounts.notices.models import Notice
from tests.combat.automation.clockwork import adjust, foes_pass, go_away, heroes_pass, notices, played
from tests.combat.automation.plans import kept, plan, strike

ENDINGS = {
    "the turn is taken": lambda table: table.ash.step("end_turn"),
    "the fight ends": lambda table: table.gm.step("end_fight"),
    "it is archived": lambda table: table.gm.ok("patch", "", {"archived": True}),
    "it is handed over": lambda table: table.gm.ok("put", f"combatants/{table.ash.id}/player/", {"user": "birch"}),
}


@pytest.mark.parametrize(
    "end",
    [
        *ENDINGS.values(),
        lambda table: table.gm.ok("post", "deadline/restart/"),
        lambda table: table.gm.ok("delete", "deadline/"),
    ],
)
def test_a_reminder_goes_with_its_cause(table, clock, end):
    table.gm.ok("put", "deadline/", {"hours": 24})
    table.ash.step("guard")
    clock.wait(18.1)
    assert Notice.objects.get(user=table.ash.user, text__contains="left to play").to_send
    end(table)
    clock.wait()
    assert "left to play" not in notices(table.ash)


@pytest.mark.parametrize(
    "end", [*ENDINGS.values(), lambda table: table.ash.ok("delete", f"combatants/{table.ash.id}/plan/")]
)
def test_a_stopped_plans_notice_goes_with_its_turn(table, clock, end):
    heroes_pass(table)
    plan(table.ash, strike(table.imp))
    adjust(table, table.imp, hp=0)
    table.gm.step("end_turn", actor=table.orc)
    clock.wait()
    assert "has stopped" in notices(table.ash)
    end(table)
    clock.wait()
    assert "has stopped" not in notices(table.ash)


def test_the_page_keeps_an_old_plans_prose_but_not_its_warning(table, clock):
    heroes_pass(table)
    plan(table.ash, strike(table.orc))
    adjust(table, table.ash.id, condition="slow", turns=2)
    foes_pass(table)
    clock.wait()
    table.ash.step("end_turn")
    page = table.ash.page(f"who/{table.ash.id}/plan/")
    assert ("Your plan stopped" in page, "I lunge." in page, bool(kept(table.ash)["stopped"])) == (False, True, True)


def test_an_undone_away_turn_asks_the_gm_until_the_clock_is_restarted(table, clock):
    go_away(table.ash)
    clock.wait()
    table.gm.step("undo")
    clock.wait()
    assert "a step was taken back" in notices(table.gm)
    assert "Restart the timer" in table.gm.page("deadline/")
    table.gm.browser.post(table.url + "deadline/", {"do": "restart"})
    clock.wait()
    assert len(played(table, "away")) == 2
    assert "has stopped" not in notices(table.gm)


def test_time_ran_out_goes_when_that_turn_is_undone(table, clock):
    table.bea.step("end_turn")
    table.gm.ok("put", "deadline/", {"hours": 24})
    clock.run_out()
    assert "Time ran out" in notices(table.ash)
    table.gm.step("undo")
    clock.wait()
    assert "Time ran out" not in notices(table.ash)


def test_a_whispers_notice_goes_when_it_is_undone(table, clock):
    table.gm.step("post", text="Psst.", to=[table.ash.id])
    clock.wait()
    assert "whispers" in notices(table.ash)
    table.gm.step("undo")
    clock.wait()
    assert "whispers" not in notices(table.ash)


def test_a_call_for_cover_goes_when_the_attack_is_settled(table, clock):
    heroes_pass(table)
    table.gm.step("strike", table.ash.id, actor=table.orc, dice=[4, 2])
    foes_pass(table)
    table.ash.step("ask_cover")
    clock.wait()
    calls = Notice.objects.filter(user=table.bea.user, topic__startswith="asked/")
    assert calls.exists()
    table.ash.step("settle")
    clock.wait()
    assert not calls.exists()


def test_someone_who_is_removed_keeps_no_notice_that_leads_nowhere(table, clock):
    table.gm.step("post", text="Psst.", to=[table.ash.id])
    clock.wait()
    table.gm.ok("delete", "members/alder/")
    assert "The Ford" not in notices(table.ash)


def test_a_notice_from_a_jump_ahead_is_dated_at_its_end(table, clock):
    clock.wait()
    table.ash.user.notices.update(created=timezone.now() + timedelta(days=365))
    clock.wait()
    assert table.ash.user.notices.latest("created").created <= timezone.now()


def test_a_notice_that_is_sent_during_a_jump_ahead_prunes_no_others(table, clock, monkeypatch):
    notify([table.gm.user], "Before.", "/")
    ahead = timezone.now() + timedelta(days=365)
    monkeypatch.setattr(timezone, "now", lambda: ahead)
    notify([table.gm.user], "During.", "/")
    assert "Before." in notices(table.gm)
