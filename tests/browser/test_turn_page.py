"""The encounter page under someone's hands."""

import pytest
from playwright.sync_api import expect

from combat.models import Step
from tests.browser.fight_steps import option, place, play


@pytest.fixture
def ash(transactional_db, table, open_page):
    """Ash's phone. `ash.table` is the encounter."""
    page = open_page(table.ash.user, table.url, width=360, permissions=["clipboard-read", "clipboard-write"])
    page.table = table
    return page


def test_seven_taps_play_an_ordinary_turn_without_the_keyboard(ash):
    table = ash.table
    table.gm.step("configure", settings={"order": "free"})
    table.gm.step("strike", table.ash.id, actor=table.orc, dice=[4, 1])
    ash.reload()
    ash.evaluate("window.taps = 0; document.addEventListener('click', () => window.taps++)")
    for label in ("Settle", "Strike", "Guard", "End turn"):
        play(ash, label)
    ash.locator("#menu").get_by_role("link", name="Copy my post").click()
    expect(ash.locator("#menu").get_by_text("Copied")).to_be_visible()
    assert ash.evaluate("window.taps") <= 7
    assert "Ash Strikes Orc" in ash.evaluate("navigator.clipboard.readText()")


def test_a_live_update_leaves_typing_and_choices_alone(ash):
    option(ash, "Strike").locator("summary").first.click()
    option(ash, "Strike").get_by_label("Imp").check()
    ash.get_by_label("Your post").press_sequentially("She waits")
    ash.table.gm.step("adjust", ash.table.ash.id, condition="weaken", turns=2, reason="Mud")
    expect(place(ash, "Ash")).to_contain_text("Weaken")
    ash.keyboard.type(", and waits.")
    expect(ash.get_by_label("Your post")).to_have_value("She waits, and waits.")
    expect(option(ash, "Strike").get_by_label("Imp")).to_be_checked()
    expect(option(ash, "Strike").get_by_label("Imp")).to_be_visible()


def test_a_double_click_takes_one_step(ash):
    before = Step.objects.count()
    option(ash, "Guard").get_by_role("button").dblclick(delay=80)
    expect(ash.locator("#menu .post")).to_be_visible()
    ash.wait_for_load_state("networkidle")
    assert Step.objects.count() == before + 1


def test_a_refusal_says_why_and_keeps_everything(ash):
    ash.get_by_label("Your post").fill("A long night's writing")
    ash.get_by_text("Dice rolled elsewhere").click()
    ash.locator("#dice").fill("11 1")
    option(ash, "Guard").get_by_role("button").click()
    expect(ash.locator("#problems")).to_contain_text("has no 11")
    expect(ash.locator("#dice")).to_have_value("11 1")
    play(ash, "Guard", dice="5 1")
    expect(ash.locator("#problems")).to_be_empty()
    expect(ash.locator("#dice")).to_be_empty()
    expect(ash.get_by_label("Your post")).to_have_value("A long night's writing")


def test_a_whole_turn_is_played_by_keyboard(ash):
    def tab_to(text):
        for _ in range(80):
            ash.keyboard.press("Tab")
            if ash.evaluate("document.activeElement.innerText ?? ''").startswith(text):
                return ash.keyboard.press("Enter")
        pytest.fail(f"Tab never reached {text}")

    for presses, result in (
        (["Your turn", "Strike", "Strike"], "Strikes"),
        (["Guard"], "Guard"),
        (["End turn"], "ends the turn"),
    ):
        for text in presses:
            tab_to(text)
        expect(ash.locator("#menu .post")).to_contain_text(result)
        expect(ash.locator("#turn")).to_be_focused()


def test_a_turn_is_played_with_scripts_off(ash, open_page):
    page = open_page(ash.table.bea.user, ash.table.url, width=360, java_script_enabled=False)
    page.get_by_label("Your post").fill("Bea raises her shield.")
    option(page, "Guard").get_by_role("button").click()
    option(page, "End turn").get_by_role("button").click()
    expect(page.locator("#log")).to_contain_text("Bea raises her shield.")


def test_a_target_that_falls_gives_way_to_the_next(ash):
    option(ash, "Strike").locator("summary").first.click()
    expect(option(ash, "Strike").get_by_label("Orc")).to_be_checked()
    ash.table.gm.step("adjust", ash.table.orc, hp=0, reason="A rockfall")
    expect(option(ash, "Strike").get_by_label("Orc")).to_have_count(0)
    expect(option(ash, "Strike").get_by_label("Imp")).to_be_checked()


def test_the_panel_shows_only_the_latest_step(ash):
    play(ash, "Strike")
    play(ash, "Guard")
    expect(ash.locator("#menu .post").get_by_text("Ash Strikes Orc")).to_be_hidden()
    expect(ash.locator("#menu .post .die").last).to_be_in_viewport()


def test_the_prose_of_a_plan_is_previewed_and_kept_until_it_is_sent(ash):
    ash.goto(f"{ash.table.url}who/{ash.table.ash.id}/plan/")
    ash.get_by_label("Your post").fill("She *waits*.")
    ash.reload()
    expect(ash.get_by_label("Your post")).to_have_value("She *waits*.")
    ash.get_by_role("button", name="Preview").click()
    expect(ash.locator("#preview em")).to_have_text("waits")
    ash.get_by_role("button", name="Send the plan").click()
    expect(ash.get_by_text("Your plan is in")).to_be_visible()
    ash.wait_for_load_state()
    assert ash.evaluate("localStorage.length") == 0


def test_the_gm_keeps_notes_beside_the_turn(ash, open_page):
    gm = open_page(ash.table.gm.user, ash.table.url)
    gm.get_by_text("Your notes").click()
    gm.get_by_label("Your notes").fill("The orc is a prince.")
    gm.get_by_role("button", name="Save the notes").click()
    expect(gm.locator("#notes")).to_contain_text("Saved.")
    assert ash.table.gm.sees()["notes"] == "The orc is a prince."


def test_an_old_refusal_goes_as_the_next_step_is_sent(ash):
    ash.get_by_text("Dice rolled elsewhere").click()
    ash.locator("#dice").fill("99 99")
    guard = option(ash, "Guard").locator("button[name=step]")
    guard.click()
    expect(ash.locator("#problems p")).to_be_visible()
    held = []
    ash.route(f"**{ash.table.url}", lambda route: held.append(route))
    ash.locator("#dice").fill("")
    guard.click()
    expect(ash.locator("#problems")).to_be_empty()
