"""Looking up a rule on a phone."""

import pytest
from playwright.sync_api import expect


def test_a_visitor_looks_up_raid_and_sees_how_it_used_to_work(open_page, check_accessible):
    page = open_page(None, "/rules/", width=360)
    page.get_by_role("searchbox").fill("raid")
    page.locator("#hits a").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Raid")
    page.get_by_role("link", name="1.0", exact=True).click()
    expect(page.get_by_role("article")).to_contain_text("no Counterattack or Dodge")
    check_accessible(page)
    page.get_by_role("link", name="Compare").click()
    expect(page.get_by_role("row", name="Basic actions")).to_contain_text("Raid (AGL)")
    check_accessible(page)


@pytest.mark.parametrize("path", ["/rules/", "/rules/command-1.4/"])
def test_back_from_a_hit_returns_to_the_search(open_page, path):
    page = open_page(None, path, width=360)
    page.get_by_role("searchbox").fill("stunned")
    page.locator("#hits a").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Stun")
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("stunned")
    expect(page.locator("#hits a").first).to_contain_text("Stun")
