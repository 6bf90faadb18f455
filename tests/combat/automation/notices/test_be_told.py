from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.notices.models import Notice
from combat.automation import jobs
from combat.automation.notices import sweep
from combat.automation.notices.sweep import announce
from combat.models import Step
from tests.accounts.notices.conftest import confirm
from tests.combat.tables import foe, hero

ASHS_TURN = "Your turn in The Ford: Ash."


def turns(notices):
    return [text for text in notices if text.startswith("Your turn")]


def test_a_player_is_told_once_and_the_notice_goes_with_the_turn(table, told):
    assert told(table.ash) == [ASHS_TURN]
    table.bea.step("end_turn")
    assert told(table.ash) == [ASHS_TURN]
    table.ash.step("end_turn")
    assert told(table.ash) == []


def test_the_gm_has_one_notice_for_all_the_enemies(table, told):
    table.ash.step("end_turn")
    table.bea.step("end_turn")
    assert turns(told(table.gm)) == ["Your turn in The Ford: Orc and Imp."]
    table.gm.step("end_turn", actor=table.orc)
    assert turns(told(table.gm)) == ["Your turn in The Ford: Imp."]


def test_a_round_that_passes_between_sweeps_is_news_again(table, told):
    told(table.ash)
    table.ash.browser.get("/notices/")
    for actor in (table.ash.id, table.bea.id, table.orc, table.imp):
        table.gm.step("end_turn", actor=actor)
    assert told(table.ash) == [ASHS_TURN] and not table.ash.user.notices.get().read


def test_a_stand_in_is_told_too(table, told):
    table.ash.ok("put", f"combatants/{table.ash.id}/stand-in/", {"user": "birch"})
    assert (told(table.ash), told(table.bea)) == ([ASHS_TURN], ["Your turn in The Ford: Ash and Bea."])


def test_nobody_is_emailed_about_a_turn_that_they_passed_to_themselves(table, told, run_tasks, mailoutbox):
    confirm(table.ash.user), confirm(table.bea.user)
    table.ash.step("guard")
    assert told(table.ash) == [ASHS_TURN]
    run_tasks()
    assert [mail.to for mail in mailoutbox] == [["birch@example.org"]]


def test_the_gm_is_told_of_a_roll_to_answer(set_table):
    table = set_table("duality")
    player = table.person("alder")
    player.join()
    table.gm.step("ask", player.id, focus="wits", see_first=True)
    announce(table.id)
    assert player.user.notices.filter(waiting=True).exists()
    player.step("roll", focus="wits")
    announce(table.id)
    assert table.gm.user.notices.get(waiting=True).text == "Your turn in The Ford: a player needs your answer."


def test_a_request_for_an_undo_stands_until_it_is_answered(table, told):
    table.ash.ok("post", "undo-request/", {"actor": table.ash.id})
    assert "alder asks for an undo in The Ford." in told(table.gm)
    table.gm.ok("delete", "undo-request/")
    assert "alder asks for an undo in The Ford." not in told(table.gm)


def test_the_gm_is_told_of_newcomers_but_not_of_their_own_enemies(table, told):
    assert told(table.gm) == [
        "alder has come to The Ford: Ash joins the heroes.",
        "birch has come to The Ford: Bea joins the heroes.",
    ]


def test_only_a_whispers_listeners_are_told_and_never_its_words(table, told):
    for _ in range(3):
        table.ash.step("post", text="The key is under the mat.", to=[table.bea.id])
    assert "Ash whispers to you in The Ford." in told(table.bea) and len(told(table.bea)) == 2
    assert not [text for text in told(table.ash) + told(table.gm) if "whispers" in text]


def test_a_whisper_to_an_enemy_or_the_gm_reaches_the_gm(table, told):
    table.ash.step("post", text="Psst.", to=[table.orc])
    assert "Ash whispers to you in The Ford." in told(table.gm)
    table.bea.step("post", text="Psst.", secret=True)
    assert told(table.gm)[-1] == "Bea whispers to you in The Ford."


def test_a_hidden_whisperer_is_not_named(table, told):
    lurker = table.add(foe("Lurker"), hidden=True)
    table.gm.step("post", actor=lurker, text="Behind you.", to=[table.ash.id])
    assert "Someone unseen whispers to you in The Ford." in told(table.ash)
    assert "Lurker" not in str(told(table.ash) + told(table.bea))


def test_allies_are_told_when_someone_asks_for_cover(table, told):
    table.ash.step("end_turn")
    table.bea.step("end_turn")
    table.gm.step("strike", table.ash.id, actor=table.orc, dice=[6, 2])
    table.ash.step("ask_cover")
    (notice,) = told(table.bea)
    assert notice.startswith("In The Ford: Ash") and "Cover" in notice
    assert not told(table.ash)


def test_the_gm_is_told_of_a_mark_invoked_with_one_email(table, told, run_tasks, mailoutbox):
    cyr = table.person("cedar")
    cyr.join(hero("Cyr") | {"marks": ["light"]})
    told(table.gm), run_tasks(), confirm(table.gm.user)
    step = cyr.step("invoke", name="light")
    Step.objects.filter(seq=step["seq"]).update(outcome='{"for_gm":true}')
    assert [text for text in told(table.gm) if text.startswith("In The Ford: Cyr") and "Light" in text]
    run_tasks()
    assert len(mailoutbox) == 1


def test_a_step_that_was_taken_back_tells_nobody(table, told):
    table.ash.step("post", text="Oops.", to=[table.bea.id])
    table.gm.step("undo")
    assert told(table.bea) == ["Your turn in The Ford: Bea."]


def test_archiving_withdraws_turns_and_reopening_tells_no_old_news(table, told):
    told(table.ash)
    table.bea.step("post", text="Farewell.", to=[table.ash.id])
    table.gm.ok("patch", "", {"archived": True})
    assert told(table.ash) == []
    table.gm.ok("patch", "", {"archived": False})
    assert told(table.ash) == [ASHS_TURN]


def test_imported_steps_are_no_news(table, told):
    table.ash.step("post", text="Psst.", to=[table.orc])
    Step.objects.update(author=None, manner="imported, planned")
    assert told(table.gm) == []


def test_the_timekeeper_announces_after_a_write(table):
    jobs.sweep(table.id)
    assert table.ash.user.notices.get().text == ASHS_TURN


def test_someone_who_was_removed_is_no_longer_waited_on(table, told):
    told(table.ash)
    table.gm.ok("delete", "members/alder/")
    assert told(table.ash) == [] and ASHS_TURN in told(table.gm)


def test_a_sweep_with_nothing_to_tell_writes_nothing(table):
    announce(table.id)
    table.ash.step("post", text="Hm.")
    with CaptureQueriesContext(connection) as queries:
        announce(table.id)
    assert all(query["sql"].startswith("SELECT") for query in queries)


def test_a_burst_costs_no_more_queries_than_one_step(table):
    def queries_after(whispers):
        announce(table.id)
        Notice.objects.all().delete()
        for _ in range(whispers):
            table.ash.step("post", text="Psst.", to=[table.bea.id])
        with CaptureQueriesContext(connection) as queries:
            announce(table.id)
        return len(queries)

    assert queries_after(1) == queries_after(25) and Step.objects.count() > 25


@pytest.mark.django_db(transaction=True)
def test_sweeps_at_once_tell_once(table, monkeypatch):
    all_have_read, sends, find_dispatches = Barrier(4), [], sweep.find_dispatches

    def find_then_wait(encounter, readers):
        if not hasattr(encounter, "cursor"):
            all_have_read.wait(30)
        return find_dispatches(encounter, readers)

    def run(_):
        announce(table.id)
        connection.close()

    monkeypatch.setattr(sweep, "find_dispatches", find_then_wait)
    monkeypatch.setattr(sweep, "send", sends.append)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(run, range(4)))
    assert len(sends) == 1 and table.ash.user.notices.count() == 1
