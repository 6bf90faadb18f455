"""On any page, a second tap on the same spot does nothing that the first did not ask for."""

import re

import pytest
from playwright.sync_api import expect

from combat.forum.models import FreeRoll
from core.site import save_site
from tests.browser.book_steps import settle
from tests.characters.cast import FLARE, PIP
from tests.characters.factories import BookFactory
from tests.factories import PASSWORD, UserFactory

SLOW_NETWORK = {"offline": False, "latency": 600, "downloadThroughput": -1, "uploadThroughput": -1}


@pytest.fixture
def phone(open_page):
    """Its timers run only when the test says so."""

    def open_(user, path):
        page = open_page(user, "/", width=360, has_touch=True)
        page.clock.install(time=0)
        page.clock.pause_at(60)
        page.goto(path)
        page.posts = []
        page.on("request", lambda request: request.method == "POST" and page.posts.append(request))
        return page

    return open_


def spot_of(button):
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, spot):
    """With the mouse, whose taps the browser never counts as a double one: only the hold can stop them."""
    page.mouse.click(*spot)


def tap_and_load(page, spot):
    with page.expect_navigation():
        tap(page, spot)


def tap_in_builder(page, spot):
    tap(page, spot)
    # An answer is drawn only once the finger has been off for a moment.
    page.clock.run_for(100)
    settle(page)


def assert_held(page, spot):
    button = page.evaluate_handle("([x, y]) => document.elementFromPoint(x, y).closest('button')", spot).as_element()
    assert button.get_attribute("aria-disabled") == "true"
    page.touchscreen.tap(*spot)
    assert len(page.posts) == 1
    page.clock.run_for(1_000)


def test_a_second_tap_on_roll_does_not_roll_on_the_next_page(phone):
    page = phone(UserFactory(), "/rolls/")
    page.locator("[name=notation]").fill("1d20")
    spot = spot_of(page.get_by_role("button", name="Roll", exact=True))
    tap_and_load(page, spot)
    page.clock.run_for(600)
    assert_held(page, spot)
    assert FreeRoll.objects.count() == 1
    tap_and_load(page, spot)
    assert FreeRoll.objects.count() == 2


def test_a_second_tap_adds_no_second_enemy_and_other_buttons_stay_live(transactional_db, table, phone):
    page = phone(table.gm.user, f"{table.url}enemies/")
    buttons = page.get_by_role("button", name=re.compile("^Add "))
    # After the first, a notice stands above the list, and the page is laid out the same each time.
    buttons.first.press("Enter")
    expect(page.get_by_role("status").first).to_be_visible()
    page.posts.clear()
    spot = spot_of(buttons.first)
    tap_and_load(page, spot)
    page.clock.run_for(600)
    expect(buttons.last).to_be_enabled()
    assert_held(page, spot)


def test_the_batch_screen_holds_a_button_that_opens_under_the_finger(transactional_db, table, phone):
    table.ash.step("end_turn")
    table.bea.step("end_turn")
    page = phone(table.gm.user, f"{table.url}batch/")
    page.set_viewport_size({"width": 360, "height": 3_000})
    play = page.get_by_role("button", name="Play and end")
    spot = spot_of(play)
    # The worst case: the link to this page stood just where its button does.
    page.evaluate("""() => document.body.append(Object.assign(
        document.createElement("a"), {href: "?", style: "position: fixed; inset: 0; z-index: 99"}))""")
    tap_and_load(page, spot)
    tap(page, spot)
    assert page.posts == []
    page.clock.run_for(1_000)
    tap_and_load(page, spot)
    assert len(page.posts) == 1


def test_a_second_tap_on_remove_spares_the_next_command(phone):
    book = BookFactory(data=PIP | {"commands": [FLARE | {"name": name} for name in "ABCDEF"], "deck": ["A"]})
    page = phone(book.owner, f"/books/{book.id}/build/?page=commands")
    spot = spot_of(page.locator("button[value='remove commands.1']"))
    tap_in_builder(page, spot)
    page.clock.run_for(500)
    assert_held(page, spot)
    tap_in_builder(page, spot)
    book.refresh_from_db()
    assert [command.name for command in book.parsed.commands] == list("ADEF")


def test_a_second_tap_on_sign_up_waits_for_the_first_ones_answer(open_page):
    save_site(signup="open")
    page = open_page(None, "/accounts/signup/", width=360)
    page.get_by_label("Username").fill("Wren")
    for box in page.locator("[type=password]").all():
        box.fill(PASSWORD)
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    slow = page.context.new_cdp_session(page)
    slow.send("Network.enable")
    slow.send("Network.emulateNetworkConditions", SLOW_NETWORK)
    spot = spot_of(page.get_by_role("button", name="Sign up"))
    tap(page, spot)
    page.wait_for_timeout(150)
    tap(page, spot)
    expect(page.get_by_role("heading", name="Waiting on you")).to_be_visible(timeout=15_000)
    assert len(sent) == 1
