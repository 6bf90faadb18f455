"""A link to a post reaches it however many posts have followed."""

import pytest
from playwright.sync_api import expect

from combat.visibility.log import PAGE


@pytest.mark.parametrize(("link", "scripts"), [("?post={0}#p-{0}", False), ("#p-{0}", True)])
def test_a_link_reaches_an_old_post(transactional_db, table, open_page, link, scripts):
    post = table.gm.step("post", text="The first words.")["post"]
    for number in range(PAGE + 5):
        table.gm.step("post", text=f"Later words {number}")
    page = open_page(table.ash.user, table.url + link.format(post), width=360, java_script_enabled=scripts)
    expect(page.get_by_text("The first words.")).to_be_in_viewport()
    expect(page.get_by_role("link", name="Newer posts")).to_be_visible()


def test_a_link_to_someone_elses_whisper_opens_the_newest_posts(transactional_db, table, open_page):
    post = table.gm.step("post", text="For Bea alone.", to=[table.bea.id])["post"]
    for number in range(PAGE + 5):
        table.gm.step("post", text=f"Later words {number}")
    page = open_page(table.ash.user, f"{table.url}#p-{post}")
    page.wait_for_url("**?post=*")
    expect(page.locator("#log").get_by_text(f"Later words {PAGE + 4}")).to_be_visible()
    expect(page.get_by_text("For Bea alone.")).to_have_count(0)
