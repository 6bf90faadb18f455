"""A tab that missed the news spends no later turn, and an undo puts no secret where a tap would publish it."""

from playwright.sync_api import expect

from tests.browser.draft_steps import press, story, write
from tests.browser.fight_steps import play
from tests.combat.automation.clockwork import heroes_pass
from tests.combat.tables import foe


def test_a_tab_that_was_offline_cannot_end_the_next_fights_turn(transactional_db, table, open_page):
    page = open_page(table.ash.user, table.url, width=360)
    page.route("**/poll/**", lambda route: route.fulfill(status=204))
    write(page, "Fight one")
    table.gm.step("end_fight")
    table.gm.step("start_fight")
    press(page, "End turn")
    expect(page.locator("#problems")).to_contain_text("a fight that is now over")
    expect(story(page)).to_have_value("Fight one")
    assert table.ash.id in table.gm.sees()["waiting_on"]


def test_undone_secret_prose_waits_in_the_whisper_box(transactional_db, table, open_page):
    lurker = table.add(foe("Lurker"), hidden=True)
    heroes_pass(table)
    table.gm.step("end_turn", actor=lurker, text="The lurker waits")
    table.gm.step("undo")
    page = open_page(table.gm.user, table.url)
    expect(page.get_by_label("Your whisper")).to_have_value("The lurker waits")
    expect(page.get_by_label("Your whisper")).to_be_visible()
    play(page, "End turn")
    assert "lurker" not in table.ash.page().lower()
