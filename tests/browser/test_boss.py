"""A GM builds a boss from menus and plays it through, and moves a half-played fight in."""

import re

from playwright.sync_api import expect

from tests.browser.book_steps import go_to, press, settle
from tests.browser.fight_steps import add_enemy, place, play
from tests.combat.tables import foe, hero


def field(page, path):
    return page.locator(f"[name='{path}']")


def fill(page, path, text):
    page.wait_for_load_state()
    field(page, path).fill(text)
    settle(page)


def pick(page, path, label):
    """From a list or from radio buttons, whichever it is."""
    if page.locator(f"select[name='{path}']").count():
        field(page, path).select_option(label=label)
    else:
        page.locator("label", has=field(page, path), has_text=label).first.click()
    settle(page)


def add(page, menu, label):
    """From the last menu of that name, which is the outermost."""
    buttons = page.get_by_role("group", name=menu, exact=True, include_hidden=True).last
    if not buttons.is_visible():
        buttons.locator("xpath=../summary").click()
    press(page, label, buttons)


def build_seraph(page, check_accessible):
    page.get_by_role("link", name="Add enemies").first.click()
    page.get_by_role("link", name="Make a new one").click()
    page.get_by_label("Name", exact=True).fill("Seraph")
    page.get_by_role("button", name="Start", exact=True).click()
    fill(page, "hp", "20")
    fill(page, "actions", "3")
    field(page, "reacts").uncheck()
    press(page, "Edit", page.get_by_role("group", name="Immunities"))
    pick(page, "immune", "Fire")

    go_to(page, "Forms and summons")
    press(page, "Another form of this enemy")
    fill(page, "forms.0.name", "Seraph Unbound")
    for place_, name, hp, actions in ((1, "Cherub", "1", "1"), (2, "Core", "5", "0")):
        page.get_by_role("button", name="A new summons").last.click()
        settle(page)
        for path, text in (("name", name), ("hp", hp), ("actions", actions)):
            fill(page, f"forms.{place_}.{path}", text)
    check_accessible(page)

    go_to(page, "Triggers")
    add(page, "Add a trigger", "As the fight starts")
    add(page, "Add a step", "Bring someone in")
    pick(page, "triggers.0.steps.0.sheet", "Core")
    add(page, "Add a trigger", "When someone falls")
    pick(page, "triggers.1.when.who", "Core")
    add(page, "Add a step", "Give a condition")
    pick(page, "triggers.1.steps.0.condition", "Stun")
    add(page, "Add a trigger", "Every round")
    add(page, "Add a step", "Attack")
    fill(page, "triggers.2.steps.0.name", "Falling glass")
    fill(page, "triggers.2.steps.0.amount", "2")
    check_accessible(page)
    add(page, "Add a trigger", "At half HP")
    add(page, "Add a step", "Say something")
    fill(page, "triggers.3.steps.0.words", "She opens.")
    add(page, "Add a step", "Change form")
    add(page, "Add a step", "Bring someone in")
    pick(page, "triggers.3.steps.2.sheet", "Cherub")
    fill(page, "triggers.3.steps.2.count", "2")
    expect(page.locator("main")).to_contain_text("change me to Seraph Unbound; bring in Cherub ×2.")
    check_accessible(page)
    with page.expect_navigation():
        page.get_by_role("button", name="Done").click()
    page.get_by_role("link", name="Done").or_(page.get_by_role("link", name="The Ford")).first.click()


def test_a_boss_is_built_from_menus_and_played_through(transactional_db, set_table, open_page, check_accessible):
    table = set_table(dice="entered")
    table.ash = table.person("alder")
    table.ash.join(hero("Ash"))
    gm = open_page(table.gm.user, table.url, width=360)
    build_seraph(gm, check_accessible)
    add_enemy(gm, "Seraph")
    play(gm, "Start the fight")

    gm.get_by_role("link", name="Triggers").click()
    gm.get_by_role("button", name="A wind-up").click()
    fill(gm, "name", "Daybreak")
    check_accessible(gm)
    gm.get_by_role("button", name="Set the trigger").click()
    expect(gm.locator(".trigger")).to_have_count(4)
    check_accessible(gm)

    ash = open_page(table.ash.user, table.url, width=360)
    expect(place(ash, "Seraph")).to_contain_text("Winding up: Daybreak")
    expect(place(ash, "Core")).to_contain_text("Takes no turns")
    expect(ash.locator("body")).not_to_contain_text(re.compile("Cherub|Unbound"))
    play(ash, "Dodge", dice="8 8")
    play(ash, "Flare", "Seraph", dice="8 8")
    expect(place(ash, "Seraph")).to_contain_text("Unhurt")
    play(ash, "End turn")

    gm.goto(table.url)
    play(gm, "End turn")
    ash.reload()
    expect(ash.locator("#turn")).to_contain_text("12 damage")
    expect(ash.locator("#turn")).to_contain_text("Falling glass")
    check_accessible(ash)
    play(ash, "Settle")
    play(ash, "Strike", "Seraph", dice="10 1")
    expect(ash.locator("#log")).to_contain_text("She opens.")
    expect(place(ash, "Cherub 2")).to_be_visible()
    play(ash, "Raid", "Core", dice="8 8")
    expect(place(ash, "Seraph Unbound")).to_contain_text("Stun")
    expect(place(ash, "Ash")).to_contain_text("16/30")

    gm.goto(table.url)
    gm.get_by_role("link", name="Edit the board").click()
    for name in ("Seraph Unbound", "Cherub 1", "Cherub 2"):
        gm.get_by_role("region", name=name).get_by_label("HP").fill("0")
    gm.get_by_role("button", name="Save as one post").click()
    play(gm, "End the fight")
    assert not table.ash.sees()["fighting"]


def test_a_half_played_fight_moves_in_on_one_page(transactional_db, set_table, open_page, check_accessible):
    table = set_table()
    table.person("alder").join(hero("Ash"))
    table.add(foe("Orc"))
    page = open_page(table.gm.user, table.url, width=360)
    page.get_by_role("link", name="Edit the board").click()
    ash, orc = (page.get_by_role("region", name=name) for name in ("Ash", "Orc"))
    ash.get_by_label("HP").click()
    page.keyboard.type("-12")
    ash.get_by_label("Flare").check()
    orc.get_by_label("Conditions and tags").fill("slow 2, Airborne")
    page.get_by_label("Round", exact=True).fill("4")
    page.get_by_label("Foes").check()
    check_accessible(page)
    page.get_by_role("button", name="Save as one post").click()
    expect(place(page, "Ash")).to_contain_text("18/30")
    expect(place(page, "Orc")).to_contain_text(re.compile("Airborne.*Slow", re.DOTALL))
    expect(page.locator("#turn")).to_contain_text("Orc's turn")

    place(page, "Orc").get_by_role("link", name="Orc").click()
    check_accessible(page)
    page.get_by_role("button", name="Edit in the builder").click()
    fill(page, "hp", "75")
    page.get_by_role("button", name="Use it in the encounter").click()
    expect(place(page, "Orc")).to_contain_text("75/75")
    table.gm.step("undo")
    page.get_by_role("link", name="Undo and redo").click()
    check_accessible(page)
    page.get_by_role("button", name="Redo").click()
    expect(place(page, "Orc")).to_contain_text("75/75")
    page.get_by_role("link", name="Set-ups").click()
    check_accessible(page)
    page.get_by_role("button", name="Use it here").nth(1).click()
    expect(page.locator("#clocks")).to_contain_text("Rising water")
    check_accessible(page)
