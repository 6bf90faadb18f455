"""An undone whisper comes back in view, or it would go out unseen with the next one, perhaps to someone else."""

from playwright.sync_api import expect

from tests.browser.fight_steps import play

WHISPER = "[data-draft='#whisper']"


def test_it_returns_to_its_box_on_an_open_page(transactional_db, table, open_page):
    page = open_page(table.ash.user, table.url, width=360)
    play(page, "Whisper", text="I take the gem.")
    page.wait_for_load_state("networkidle")
    expect(page.locator(WHISPER)).to_have_value("")

    table.gm.step("undo")

    expect(page.locator(WHISPER)).to_have_value("I take the gem.", timeout=15_000)
    expect(page.locator(WHISPER)).to_be_visible()


def test_it_returns_when_the_gm_undoes_their_own(transactional_db, table, open_page):
    table.gm.step("post", text="You are the traitor.", to=[table.ash.id], secret=True)
    page = open_page(table.gm.user, f"{table.url}?as=gm")
    page.wait_for_load_state("networkidle")

    table.gm.step("undo")

    expect(page.locator(WHISPER)).to_have_value("You are the traitor.", timeout=15_000)
    expect(page.locator(WHISPER)).to_be_visible()
