"""Typed words outlive other tabs, other devices, lost answers and an ended sign-in."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from accounts.drafts.store import see_draft
from combat.models import Step
from tests.browser.draft_steps import press, story, write
from tests.browser.fight_steps import option, play


@pytest.fixture
def ash(transactional_db, table, open_page):
    return open_page(table.ash.user, table.url, width=360)


def posted():
    return list(Step.objects.exclude(text="").order_by("seq").values_list("text", flat=True))


def on_steps(page, table, handle):
    """Hands `handle` each press of the turn's form."""

    def route(route):
        is_press = route.request.method == "POST" and "unanswered" not in route.request.post_data
        return handle(route) if is_press else route.continue_()

    page.route(f"**{table.url}", route)


def test_an_older_tab_cannot_post_over_a_newer_draft(ash, table, open_page):
    write(ash, "She waits.")
    desk = open_page(table.ash.user, table.url)
    expect(story(desk)).to_have_value("She waits.")
    write(desk, "She waits. Then she runs.")
    press(ash, "End turn")
    expect(ash.locator("#problems")).to_contain_text("You wrote more in another tab")
    expect(story(ash)).to_have_value("She waits. Then she runs.")
    assert posted() == []
    ash.locator("#problems p").click()
    play(ash, "End turn")
    assert posted() == ["She waits. Then she runs."]
    expect(story(ash)).to_be_empty()
    expect(story(desk)).to_be_empty()


def test_two_devices_that_both_write_keep_both(ash, table, open_page):
    desk = open_page(table.ash.user, table.url)
    desk.wait_for_load_state("networkidle")
    write(ash, "From the phone.")
    write(desk, "From the desk.")
    expect(story(desk)).to_have_value("From the phone.\n\nFrom the desk.")


def test_words_typed_offline_are_sent_by_the_next_page(ash, table):
    ash.route("**/api/drafts/**", lambda route: route.abort())
    story(ash).fill("In a tunnel.")
    expect(ash.locator("#trouble")).to_contain_text("only on this device")
    ash.goto("/rules/")
    ash.unroute("**/api/drafts/**")
    ash.wait_for_function("() => localStorage.length === 0")
    assert see_draft(table.ash.user, table.url).text == "In a tunnel."


def test_drafts_that_the_first_release_left_in_the_browser_are_kept(ash, table):
    plan = f"{table.url}who/{table.ash.id}/plan/"
    left = {f"draft/{table.ash.user.pk}/{table.id}": "Old story.", f"draft/{table.ash.user.pk}{plan}": "Old plan."}
    ash.evaluate("left => Object.assign(localStorage, left)", left | {"draft/0/other": "Someone else's."})
    ash.reload()
    expect(story(ash)).to_have_value("Old story.")
    assert see_draft(table.ash.user, plan).text == "Old plan."
    assert ash.evaluate("Object.keys(localStorage)") == ["draft/0/other"]


def test_a_lost_answer_is_found(transactional_db, table, open_page):
    ash = open_page(table.ash.user, table.url, drops=True)
    on_steps(ash, table, lambda route: (route.fetch(), route.abort()))
    story(ash).fill("She waits.")
    press(ash, "End turn")
    expect(story(ash)).to_be_empty()
    expect(ash.locator("#log")).to_contain_text("She waits.")
    expect(ash.locator("#trouble")).to_be_hidden()
    ash.reload()
    ash.wait_for_load_state("networkidle")
    expect(story(ash)).to_be_empty()
    assert posted() == ["She waits."]


def test_a_press_that_never_arrived_says_so_and_is_not_played(transactional_db, table, open_page):
    ash = open_page(table.ash.user, table.url, drops=True)
    on_steps(ash, table, lambda route: route.abort())
    story(ash).fill("She waits.")
    press(ash, "End turn")
    expect(ash.locator("#problems")).to_contain_text("did not go through")
    expect(story(ash)).to_have_value("She waits.")
    assert posted() == []


@pytest.mark.parametrize("saved_first", [False, True])
def test_words_typed_before_the_answer_stay(ash, table, saved_first):
    held = []
    on_steps(ash, table, lambda route: held.append(route))
    story(ash).fill("She waits.")
    press(ash, "End turn")
    (write if saved_first else lambda page, text: story(page).fill(text))(ash, "She waits. Next turn")
    held[0].continue_()
    expect(ash.locator("#log")).to_contain_text("She waits.")
    expect(story(ash)).to_have_value("Next turn")
    ash.wait_for_function("() => localStorage.length === 0")
    assert (posted(), see_draft(table.ash.user, table.url).text) == (["She waits."], "Next turn")


def test_an_undo_of_end_turn_refills_the_box(ash, table):
    story(ash).fill("She waits.")
    play(ash, "End turn")
    expect(story(ash)).to_be_empty()
    write(ash, "Next turn")
    table.gm.step("undo")
    expect(story(ash)).to_have_value("She waits.\n\nNext turn")
    play(ash, "End turn")
    expect(story(ash)).to_be_empty()


def test_prose_joins_a_turn_that_the_gm_cut_short(ash, table):
    play(ash, "Guard")
    story(ash).fill("She waits.")
    table.gm.step("end_fight")
    expect(option(ash, "Add to the last turn")).to_be_visible()
    play(ash, "Add to the last turn")
    expect(ash.locator("#log .post", has_text="She waits.")).to_contain_text("Guard")
    expect(story(ash)).to_be_empty()


def test_a_step_leaves_what_was_typed_into_another_option(transactional_db, table, open_page):
    gm = open_page(table.gm.user, f"{table.url}?as=gm")
    option(gm, "Add an objective").locator("summary").click()
    objective = option(gm, "Add an objective").get_by_label("Objective")
    objective.fill("Hold the ford")
    story(gm).fill("The wind rises.")
    play(gm, "Narrate")
    expect(objective).to_have_value("Hold the ford")
    play(gm, "Add an objective")
    expect(objective).to_be_empty()


def test_a_whisper_offers_nothing_to_copy(ash, table):
    table.ash.step("post", text="Psst.", secret=True)
    whisper = ash.locator("#log .post", has_text="Psst.")
    expect(whisper).to_be_visible()
    expect(whisper.get_by_text("Copy for forum")).to_have_count(0)


@pytest.mark.parametrize(("label", "box"), [("Talk out of character", "What you say"), ("Whisper", "Your whisper")])
def test_an_aside_leaves_the_story_alone(ash, table, label, box, check_accessible):
    story(ash).fill("Half a story")
    option(ash, label).locator("summary").click()
    write(ash, "Back in five", ash.get_by_label(box))
    ash.reload()
    expect(ash.get_by_label(box)).to_have_value("Back in five")
    check_accessible(ash)
    play(ash, label)
    assert posted() == ["Back in five"]
    expect(story(ash)).to_have_value("Half a story")
    expect(ash.get_by_label(box)).to_be_empty()


def test_with_scripts_off_a_draft_is_shown_kept_and_cleared(ash, table, open_page):
    write(ash, "She waits.")
    plain = open_page(table.ash.user, table.url, java_script_enabled=False)
    expect(story(plain)).to_have_value("She waits.")
    story(plain).fill("She guards.")
    press(plain, "Guard")
    expect(plain.locator("#menu .post")).to_be_visible()
    assert see_draft(table.ash.user, table.url).text == "She guards."
    press(plain, "End turn")
    expect(plain.locator("#log")).to_contain_text("She guards.")
    expect(story(plain)).to_be_empty()


@pytest.mark.parametrize("public", [False, True])
def test_a_page_outlives_its_sign_in(ash, table, public):
    table.gm.ok("patch", "", {"public": public})
    table.ash.user.set_password("a long enough phrase")
    table.ash.user.save()
    story(ash).fill("She waits.")
    table.gm.step("post", text="The wind rises.")
    with ash.expect_response(lambda answer: answer.url.endswith(table.url)):
        expect(ash.locator("#trouble")).to_contain_text("You are signed out")
    expect(ash.locator("[type=password]")).to_have_count(0)
    with ash.context.expect_page() as opened:
        ash.get_by_role("link", name="Sign in again").click()
    opened.value.locator("[name=login]").fill(table.ash.user.username)
    opened.value.locator("[type=password]").fill("a long enough phrase")
    opened.value.keyboard.press("Enter")
    expect(story(opened.value)).to_have_value("She waits.")
    opened.value.close()
    expect(ash.locator("#log")).to_contain_text("The wind rises.")
    play(ash, "End turn")
    assert posted() == ["The wind rises.", "She waits."]


def test_signed_out_copy_and_preview_say_so(transactional_db, table, open_page):
    table.ash.step("guard")
    page = open_page(table.ash.user, table.url, permissions=["clipboard-read", "clipboard-write"])
    page.evaluate("navigator.clipboard.writeText('Before')")
    Session.objects.all().delete()
    for button in (page.locator("#log").get_by_text("Copy for forum").first, page.get_by_text("Preview")):
        button.click()
        expect(page.locator("#trouble")).to_contain_text("You are signed out")
        page.evaluate("sayTrouble('')")
    expect(page.get_by_text("Copied")).to_have_count(0)
    expect(page.locator("#preview")).to_be_empty()
    assert page.evaluate("navigator.clipboard.readText()") == "Before"


def test_an_older_tab_of_the_table_changes_only_what_was_changed_in_it(transactional_db, table, open_page):
    page = open_page(table.gm.user, f"{table.url}table/")
    table.gm.ok("patch", "", {"notes": "The orc is a prince.", "title": "The Bridge"})
    table.gm.step("configure", settings={"order": "free"})
    page.get_by_label("Public").check()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Done.")).to_be_visible()
    seen = table.gm.sees()
    assert (seen["notes"], seen["title"], seen["public"]) == ("The orc is a prince.", "The Bridge", True)
    assert seen["settings"]["order"] == "free"


def test_saving_the_settings_saves_the_notes(transactional_db, table, open_page):
    page = open_page(table.gm.user, f"{table.url}table/", width=360)
    page.get_by_label("Notes").fill("The orc is a prince.")
    page.get_by_label("Turns that a condition lasts").fill("5")
    page.get_by_role("button", name="Save the settings").click()
    expect(page.get_by_text("Done.")).to_be_visible()
    seen = table.gm.sees()
    assert (seen["notes"], seen["settings"]["duration"]) == ("The orc is a prince.", 5)


def test_a_draft_of_the_notes_follows_the_gm_and_wipes_nothing_saved_since(transactional_db, table, open_page):
    table.gm.ok("patch", "", {"notes": "Plans:"})
    page = open_page(table.gm.user, f"{table.url}table/")
    write(page, "Plans:\nFlood the ford.", page.get_by_label("Notes"))
    table.gm.ok("patch", "", {"notes": "Plans:\nThe orc is a prince."})
    page.goto(table.url)
    page.get_by_text("Your notes").click()
    expect(page.get_by_label("Your notes")).to_have_value("Plans:\nFlood the ford.")
    expect(page.locator("#notes")).to_contain_text("This is your draft")
    page.get_by_role("button", name="Save the notes").click()
    expect(page.get_by_label("Your notes")).to_have_value("Plans:\nThe orc is a prince.\n\nFlood the ford.")
    assert table.gm.sees()["notes"] == "Plans:\nThe orc is a prince.\n\nFlood the ford."


def test_notes_that_are_too_long_stay_in_their_box(transactional_db, table, open_page):
    page = open_page(table.gm.user, table.url)
    page.get_by_text("Your notes").click()
    page.get_by_label("Your notes").fill("word " * 2_001)
    page.get_by_role("button", name="Save the notes").click()
    expect(page.locator("#notes .error")).to_contain_text("10,000")
    expect(page.get_by_label("Your notes")).to_have_value("word " * 2_001)
