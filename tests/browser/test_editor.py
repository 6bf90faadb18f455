"""Writing a post: the toolbar, the word count, quoting, and talk with no character."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from accounts.drafts.store import see_draft
from combat.models import Member
from tests.browser.fight_steps import option, play


@pytest.fixture
def ash(transactional_db, table, open_page):
    table.bea.step("post", text="Who goes *there*?")
    return open_page(table.ash.user, table.url, width=360)


def test_the_toolbar_marks_the_selected_words_and_the_count_leaves_marks_out(ash, table, check_accessible):
    box = ash.get_by_label("Your post")
    box.fill("She waits by the ford")
    box.evaluate("box => box.setSelectionRange(4, 10)")
    ash.get_by_role("button", name="Bold").click()
    ash.get_by_role("button", name="Colour", exact=True).click()
    check_accessible(ash)
    with ash.expect_response(lambda answer: "color" in (answer.request.post_data or "")):
        ash.get_by_role("button", name="Red", exact=True).click()
    expect(box).to_have_value("She **[color=#d03030]waits[/color]** by the ford")
    assert see_draft(table.ash.user, table.url).text == box.input_value()
    expect(ash.locator("#word-count")).to_have_text("5 words")
    ash.get_by_role("button", name="Preview").click()
    expect(ash.locator("#preview strong span")).to_have_text("waits")
    box.press("Control+z")
    expect(box).to_have_value("She **waits** by the ford")


def test_a_quotation_is_added_to_the_draft(ash):
    box = ash.get_by_label("Your post")
    box.fill("Ash turns.")
    ash.locator("#log").get_by_role("link", name="Quote").click()
    expect(box).to_be_focused()
    expect(box).to_be_in_viewport()
    ash.keyboard.type("A friend.")
    play(ash, "Post")
    post = ash.locator("#log .post").first
    expect(post.locator("blockquote")).to_contain_text("Who goes there?")
    expect(post.locator(".prose > p")).to_have_text(["Ash turns.", "A friend."])


def test_a_file_that_is_no_picture_is_refused_and_the_draft_stays(media, ash):
    ash.get_by_label("Your post").fill("Ash turns.")
    with ash.expect_file_chooser() as chooser:
        ash.get_by_role("link", name="Picture", exact=True).click()
    chooser.value.set_files({"name": "notes.png", "mimeType": "image/png", "buffer": b"Only words."})
    expect(ash.locator("#trouble")).to_contain_text("PNG")
    expect(ash.get_by_label("Your post")).to_have_value("Ash turns.")


def test_a_member_with_no_character_talks(ash, table, open_page, check_accessible):
    guest = table.person("cedar")
    Member.objects.create(encounter_id=table.id, user=guest.user)
    page = open_page(guest.user, table.url, width=360)
    option(page, "Talk out of character").locator("summary").click()
    page.get_by_label("What you say").fill("Room for one more?")
    check_accessible(page)
    play(page, "Talk out of character")
    expect(page.locator("#log .post.talk", has_text="Room for one more?")).to_be_in_viewport()
    expect(page.get_by_label("What you say")).to_be_empty()
    expect(ash.locator("#log .post.talk")).to_contain_text("cedar")


def test_each_edit_box_has_a_toolbar_in_the_markup_of_its_prose(transactional_db, table, open_page, check_accessible):
    table.ash.step("guard", text="She braces", markup="markdown")
    post = table.ash.step("end_turn", text="She waits", markup="bbcode")["post"]
    page = open_page(table.ash.user, reverse("post", args=[table.id, post]), width=360)
    editors = page.locator("details", has_text="Edit the prose").all()
    for editor in editors:
        editor.locator("summary").click()
        editor.get_by_role("textbox").select_text()
        editor.get_by_role("button", name="Bold").click()
        expect(editor.get_by_text("2 words")).to_be_visible()
    assert [each.get_by_role("textbox").input_value() for each in editors] == ["**She braces**", "[b]She waits[/b]"]
    check_accessible(page)
