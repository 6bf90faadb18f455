"""From a finished turn to the forum, and the pages on the way."""

import pytest
from playwright.sync_api import expect

from tests.combat.forum.cast import strike

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def copy(page, button):
    button.click()
    expect(page.get_by_text("Copied")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_a_player_copies_edits_and_embeds_a_post(open_page, check_accessible, table, width, scheme):
    post = strike(table)["post"]
    page = open_page(table.ash.user, table.url, width, color_scheme=scheme, **CLIPBOARD)
    assert f"/r/{post}/" in copy(page, page.locator(f"#p-{post}").get_by_text("Copy for forum"))

    page.locator(f"#p-{post} time").click()
    page.get_by_text("Edit the prose").click()
    page.get_by_label("Prose", exact=True).fill("Ash *lunges*.")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".preview em")).to_have_text("lunges")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Make a status card").click()
    expect(page.locator(".status-card img")).to_have_js_property("naturalWidth", 720)
    check_accessible(page)
    for path in (f"/r/{post}/", f"{table.url}share/", "/import/", "/settings/delete/"):
        page.goto(path)
        check_accessible(page)


def test_a_free_roll_is_made_and_copied_on_a_phone(open_page, check_accessible, table):
    page = open_page(table.ash.user, "/rolls/", 360, **CLIPBOARD)
    page.get_by_label("Roll", exact=True).fill("2D8kh1 + 2")
    page.get_by_label("What it is for").fill("the climb")
    page.get_by_role("button", name="Roll").click()
    assert "alder rolls 2d8kh1+2 for the climb" in copy(page, page.get_by_text("Copy for forum"))
    check_accessible(page)
    page.get_by_text("Permanent link").click()
    check_accessible(page)


def test_an_unsaved_edit_follows_its_author(open_page, table):
    address = f"{table.url}p/{strike(table)['post']}/"
    phone = open_page(table.ash.user, address, 360)
    phone.get_by_text("Edit the prose").click()
    with phone.expect_response(lambda answer: "Ash feints." in (answer.request.post_data or "")):
        phone.get_by_label("Prose", exact=True).fill("Ash feints.")
    desk = open_page(table.ash.user, address)
    expect(desk.get_by_label("Prose", exact=True)).to_have_value("Ash feints.")
    desk.get_by_role("button", name="Save").click()
    expect(desk.locator(".post .prose")).to_have_text("Ash feints.")
