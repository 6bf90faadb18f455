"""The builder under someone's hands."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import book_steps as steps
from tests.browser.book_steps import hold_next_answer, saved
from tests.characters.cast import PIP
from tests.characters.factories import BookFactory
from tests.factories import UserFactory


@pytest.fixture
def pip(transactional_db):
    return BookFactory(owner=UserFactory(), data=PIP)


@pytest.fixture
def builder(open_page, pip):
    return lambda query="", **options: open_page(pip.owner, f"/books/{pip.id}/build/?{query}", width=360, **options)


def test_typing_goes_on_through_a_redraw(builder, pip):
    page = builder("page=commands&open=commands.0")
    taken = hold_next_answer(page)
    steps.group(page, "Flare").get_by_label("Mastered").first.check()
    release = taken()
    page.get_by_label("Describe it").first.fill("A wick")
    release()
    expect(page.get_by_role("button", name="Versatile").first).to_be_visible()
    page.keyboard.type(" flares.")
    steps.settle(page)
    assert saved(pip).commands[0].flavour == "A wick flares."


def test_going_on_before_an_answer_arrives_does_not_undo_a_swap(builder, pip):
    page = builder()
    taken = hold_next_answer(page)
    steps.group(page, "Strength").get_by_role("radio", name="d12").check()
    release = taken()
    page.get_by_role("button", name="Deck").click()
    release()
    page.wait_for_url("**page=deck")
    assert saved(pip).stats.dice() == {"str": 12, "mag": 4, "def": 8, "agl": 10}


def test_a_typo_is_marked_and_then_mended(builder, pip):
    page = builder()
    posts = page.get_by_label("Post count")
    posts.fill("forty")
    expect(posts).to_have_attribute("aria-invalid", "true")
    expect(posts).to_be_focused()
    posts.fill("40")
    expect(page.locator("#totals")).to_contain_text("40")
    expect(posts).to_have_attribute("aria-invalid", "false")


def test_a_double_click_removes_one_thing_which_undo_brings_back(builder, pip):
    page = builder("page=commands")
    steps.group(page, "Flare").get_by_role("button", name="Remove").dblclick(delay=60)
    steps.settle(page)
    assert len(saved(pip).commands) == 1
    steps.press(page, "Undo")
    assert len(saved(pip).commands) == 2


def test_a_second_tab_is_told_and_keeps_its_words(builder, pip):
    first, second = builder(), builder()
    steps.type_in(first, "Name", "Pippa")
    second.get_by_label("Name", exact=True).fill("Philippa")
    second.get_by_role("button", name="Show the newer version").click()
    expect(second.get_by_role("alert").first).to_contain_text("Philippa")
    expect(second.get_by_label("Name", exact=True)).to_have_value("Pippa")


def test_a_tile_stays_under_the_finger(builder):
    page = builder("page=commands")
    steps.press(page, "Remove", steps.group(page, "Mend"))
    steps.press(page, "Build a command")
    tile = steps.group(page, "New command").get_by_role("button", name="Damaging")
    tile.scroll_into_view_if_needed()
    top = tile.bounding_box()["y"]
    steps.press(page, "Damaging", steps.group(page, "New command"))
    expect(tile).to_be_focused()
    assert tile.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_a_portrait_goes_up_when_it_is_chosen_and_the_note_is_kept(builder, media, tmp_path):
    Image.new("RGB", (50, 80), "teal").save(tmp_path / "pip.png")
    page = builder("page=finish")
    page.get_by_label("A note for the moderator").fill("Be kind.")
    page.get_by_label("Portrait").set_input_files(tmp_path / "pip.png")
    expect(page.locator("img.portrait")).to_have_js_property("naturalWidth", 384)
    expect(page.get_by_label("A note for the moderator")).to_have_value("Be kind.")


def test_it_works_with_scripts_off(builder, pip):
    page = builder("page=commands", java_script_enabled=False)
    steps.group(page, "Flare").get_by_role("button", name="Edit").click()
    steps.group(page, "Flare").get_by_label("Name", exact=True).fill("Blaze")
    steps.group(page, "Damaging").get_by_role("button", name="Remove").click()
    expect(steps.group(page, "Blaze")).to_contain_text("2 of 3 CP")
    assert saved(pip).deck == ("Blaze",)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_other_pages_are_accessible(open_page, check_accessible, pip, scheme):
    page = open_page(pip.owner, "/books/", width=360, color_scheme=scheme)
    for path in (
        "/books/new/",
        f"/books/{pip.id}/build/",
        f"/books/{pip.id}/build/?page=finish",
        "/bestiary/?shelf=shipped",
    ):
        page.goto(path)
        check_accessible(page)
