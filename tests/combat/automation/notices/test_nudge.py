from django.utils import timezone

from combat.automation.notices.models import Nudge
from combat.automation.notices.nudges import BETWEEN_NUDGES
from tests.accounts.notices.conftest import confirm


def nudge(person, combatant):
    return person.send("post", "nudge/", {"combatant": combatant})


def test_the_gm_nudges_from_home(table, told):
    assert f'action="{table.url}nudge/"' in table.gm.browser.get("/").text
    answer = table.gm.browser.post(f"{table.url}nudge/", {"combatant": table.ash.id}, follow=True)
    assert answer.redirect_chain == [("/", 302)] and "You nudged Ash" in answer.text
    assert told(table.ash) == ["The GM nudges you: it is Ash's turn in The Ford."]
    table.ash.step("end_turn")
    assert told(table.ash) == []


def test_a_nudge_is_emailed_even_just_after_the_turns_own_email(table, told, run_tasks, mailoutbox):
    confirm(table.ash.user)
    told(table.ash)
    run_tasks()
    nudge(table.gm, table.ash.id)
    run_tasks()
    assert ["nudges" in mail.subject for mail in mailoutbox] == [False, True]


def test_a_wait_is_nudged_once_in_six_hours(table):
    assert nudge(table.gm, table.ash.id).status_code == 204
    page = table.gm.browser.post(f"{table.url}nudge/", {"combatant": table.ash.id}, follow=True).text
    assert "nudge again in 6\xa0hours" in page
    assert nudge(table.gm, table.bea.id).status_code == 204
    Nudge.objects.update(sent=timezone.now() - BETWEEN_NUDGES)
    assert nudge(table.gm, table.ash.id).status_code == 204


def test_the_next_turn_can_be_nudged_at_once(table):
    nudge(table.gm, table.ash.id)
    for actor in (table.ash.id, table.bea.id, table.orc, table.imp):
        table.gm.step("end_turn", actor=actor)
    assert nudge(table.gm, table.ash.id).status_code == 204


def test_only_the_gm_nudges_and_only_someone_else_who_is_up(table):
    assert nudge(table.bea, table.ash.id).status_code == 403
    assert nudge(table.person("stranger"), table.ash.id).status_code == 404
    table.ash.step("end_turn")
    assert "not waiting on them" in nudge(table.gm, table.ash.id).text
    table.bea.step("end_turn")
    assert "nobody to nudge" in nudge(table.gm, table.orc).text
