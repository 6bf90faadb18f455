"""Steps that a player and a moderator take with a book, for journeys to reuse."""

import re

from playwright.sync_api import expect


def settle(page):
    """Wait until the builder has saved and redrawn."""
    expect(page.locator("#builder")).not_to_have_attribute("aria-busy", "true")
    expect(page.locator("#saved")).to_have_text("Saved")


def press(page, label, within=None):
    name = re.compile(rf"^{re.escape(label)}(?!\w)")
    (within or page).get_by_role("button", name=name).first.click()
    settle(page)


def press_in_menu(page, menu, label, within=None):
    summary = (within or page).locator("summary", has_text=menu).first
    summary.click()
    press(page, label, summary.locator(".."))


def type_in(page, label, text, within=None):
    (within or page).get_by_label(label, exact=True).first.fill(text)
    settle(page)


def choose(page, label, option, within=None):
    """Pick from a drop-down list, or from radio buttons if there are few."""
    scope = within or page
    radios = scope.get_by_role("group", name=label, exact=True).get_by_role("radio", name=option)
    if radios.count():
        radios.first.check()
    else:
        scope.get_by_role("combobox", name=label, exact=True).first.select_option(label=option)
    settle(page)


def group(page, title):
    return page.get_by_role("group", name=re.compile(rf"^{re.escape(title)}")).first


def go_to(page, step):
    with page.expect_navigation():
        page.get_by_role("navigation", name="Steps").get_by_role("button", name=step).click()


def start_book(page, name, ruleset="command-1.4"):
    page.goto(f"/books/new/?ruleset={ruleset}")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_role("button", name="Start", exact=True).click()
    settle(page)


def add_command(page, name, properties, button="Build a command"):
    press(page, button)
    page.keyboard.type(name)  # the new command's name is selected, ready to be typed over
    settle(page)
    for one in properties:
        press(page, one, group(page, name))


def build_advanced_character(page, name="Wren"):
    """Her style, Ember Step, adds 3 to her damage. Her deck holds Spark and the Mastered Sunfall."""
    start_book(page, name)
    choose(page, "Origin tier", "Advanced")
    go_to(page, "Advancements")
    for advancement in ("HP +5", "HP +5", "Deck slot", "Mastered command"):
        press(page, advancement)
    go_to(page, "Style")
    type_in(page, "Style name", "Ember Step")
    press_in_menu(page, "Add a feature", "Deals damage")
    type_in(page, "Amount", "3")
    go_to(page, "Commands")
    add_command(page, "Spark", ["Damaging", "Damaging", "Hindering"])
    add_command(page, "Sunfall", ["Damaging", "Damaging", "Overcharged", "Hindering"], "Build a Mastered command")
    choose(page, "Element", "Fire", group(page, "Sunfall"))


def submit(page, note=""):
    go_to(page, "Finish")
    page.get_by_label("A note for the moderator").fill(note)
    page.get_by_role("button", name="Submit for approval").click()
    expect(page.get_by_text("is in the moderators' queue")).to_be_visible()


def open_review(page, name):
    page.goto("/desk/")
    page.get_by_role("link", name=name).click()


def send_back(page, name, entry, comment):
    open_review(page, name)
    page.locator("summary", has_text=f"Comment on {entry}").click()
    page.get_by_role("textbox", name=f"Comment on {entry}").fill(comment)
    page.get_by_role("button", name="Send back").click()
    expect(page.get_by_role("status")).to_contain_text("sent back")


def approve(page, name):
    open_review(page, name)
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_role("status")).to_contain_text("approved")


def saved(book):
    book.refresh_from_db()
    return book.parsed


def hold_next_answer(page):
    """The server takes the next request at once, and its answer waits until the function returned is called."""
    held = []
    page.route("**/build/**", lambda route: held.append((route, route.fetch())), times=1)

    def taken():
        while not held:
            page.wait_for_timeout(20)
        return lambda: held[0][0].fulfill(response=held[0][1])

    return taken
