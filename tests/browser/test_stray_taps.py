"""Nothing that takes a step is live at the moment when it comes under a finger."""

import pytest
from playwright.sync_api import expect

from combat.models import Step
from tests.browser.fight_steps import option, place


@pytest.fixture
def ash(transactional_db, table, open_page):
    """The page's timers run only when the test says so."""
    table.gm.step("configure", settings={"order": "free"})
    table.gm.step("strike", table.ash.id, actor=table.orc, dice=[4, 1])
    page = open_page(table.ash.user, "/", width=360, has_touch=True)
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.goto(table.url)
    page.clock.run_for(1_000)
    page.presses = []
    page.on("request", lambda request: request.method == "POST" and page.presses.append(request))
    return page


def tap(button):
    """As a finger does, without waiting for the button to be ready."""
    button.evaluate("button => button.scrollIntoView({block: 'center'})")
    box = button.bounding_box()
    button.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def step_button(page, label):
    return option(page, label).locator("button[name=step]")


def assert_one_more_step_once_live(page, button):
    """Taps so far have sent nothing, or this one would be dropped or be a second."""
    before, sent = Step.objects.count(), len(page.presses)
    page.clock.run_for(1_000)
    with page.expect_response(lambda answer: answer.request.method == "POST"):
        tap(button)
    assert (Step.objects.count(), len(page.presses)) == (before + 1, sent + 1)


def test_a_second_tap_after_ones_own_step_does_nothing(ash):
    tap(step_button(ash, "Settle"))
    expect(ash.locator("#menu .threat")).to_have_count(0)
    ash.clock.run_for(500)
    for button in ash.locator("button[name=step]:visible").all():
        tap(button)
    assert len(ash.presses) == 1
    assert_one_more_step_once_live(ash, step_button(ash, "Guard"))


def test_a_button_that_a_live_update_moves_is_held(ash, table):
    table.gm.step("strike", table.ash.id, actor=table.imp, dice=[4, 1])
    ash.clock.run_for(1_000)
    expect(place(ash, "Ash")).to_contain_text("2 incoming")
    tap(step_button(ash, "End turn"))
    tap(ash.locator("#menu .threat button[name=step]:visible").last)
    assert ash.presses == []
    assert_one_more_step_once_live(ash, step_button(ash, "Settle"))


def test_a_page_that_has_just_opened_is_held(ash):
    ash.reload()
    tap(step_button(ash, "Settle"))
    assert ash.presses == []
    assert_one_more_step_once_live(ash, step_button(ash, "Settle"))


def test_a_button_that_unfolding_brings_under_the_finger_is_held(ash):
    tap(step_button(ash, "Settle"))
    expect(ash.locator("#menu .threat")).to_have_count(0)
    ash.clock.run_for(1_000)
    summary = option(ash, "Strike").locator("summary").first
    # The worst case: the page scrolls the option's button to just where the finger is.
    summary.evaluate("""summary => summary.addEventListener("click", (event) => requestAnimationFrame(() => {
        const place = summary.parentElement.querySelector("button[name=step]").getBoundingClientRect();
        scrollBy(0, place.top + 20 - event.clientY);
    }))""")
    tap(summary)
    ash.clock.run_for(100)
    tap(step_button(ash, "Strike"))
    assert len(ash.presses) == 1
    assert_one_more_step_once_live(ash, step_button(ash, "Strike"))


def test_a_page_opens_with_no_dim_button_and_dims_one_that_is_tapped_too_soon(ash):
    ash.reload()
    dodge = step_button(ash, "Dodge")
    expect(dodge).to_have_css("opacity", "1")
    tap(dodge)
    expect(dodge).to_have_css("opacity", "0.45")
    assert_one_more_step_once_live(ash, dodge)
