"""A newcomer's first minute."""

from playwright.sync_api import expect

from config.demo.stories import fill_site
from tests.browser.fight_steps import place, play


def test_a_newcomer_reaches_a_roll_in_three_taps(transactional_db, settings, media, open_page):
    settings.DEMO = True
    fill_site()
    page = open_page(None, width=360)
    page.get_by_role("button", name="Try it as a player").click()
    page.locator(".listing").first.click()
    expect(place(page, "The Glass Seraph")).to_contain_text("Winding up: Daybreak")
    expect(place(page, "Halo Lantern")).to_contain_text("Takes no turns")
    play(page, "Dodge")
    expect(page.locator("#menu .die").first).to_be_in_viewport()
    page.get_by_role("link", name="Community").click()
    expect(page.locator(".summary")).to_have_count(3)
    expect(page.get_by_role("link", name="Ask to join High Tide in the Dry Dock")).to_be_visible()
