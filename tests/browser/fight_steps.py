"""Steps that people take on the encounter page, for journeys to reuse."""

import re

from playwright.sync_api import expect


def option(page, label):
    name = page.locator(".name", has_text=re.compile(rf"^{re.escape(label)}$"))
    return page.locator("#turn .option", has=name).first


def play(page, label, target=None, dice=None, **fields):
    """Press an option of the turn menu, and wait for the page to show the result."""
    drawn = page.locator("[name=nonce]").input_value()
    if dice:
        if not page.locator("#dice").is_visible():
            page.get_by_text("Dice rolled elsewhere").click()
        page.locator("#dice").fill(dice)
    box = option(page, label)
    for folded in page.locator("#turn details.box:not([open])", has=page.get_by_text(label, exact=True)).all():
        folded.locator("summary").first.click()
    if box.evaluate("box => box.matches('details:not([open])')"):
        box.locator("summary").first.click()
    if target:
        box.get_by_label(re.compile(rf"^\s*{re.escape(target)}")).first.check()
    for name, value in fields.items():
        box.locator(f"[name$='.{name}']").fill(value)
    with page.expect_response(lambda answer: answer.request.method == "POST") as answer:
        box.locator("button[name=step]").click()
    assert answer.value.status == 200, answer.value.text()
    expect(page.locator("[name=nonce]")).not_to_have_value(drawn)


def place(page, name):
    return page.locator(".place", has=page.get_by_role("link", name=name, exact=True))


def open_encounter(page, title, ruleset="command-1.4"):
    """The invite link."""
    page.goto(f"/new/?ruleset={ruleset}")
    page.get_by_label("Title").fill(title)
    page.get_by_role("button", name="Open the encounter").click()
    page.get_by_role("link", name="Get the invite link").click()
    invite = page.get_by_label("Invite link").input_value()
    page.get_by_role("link", name=title).click()
    return invite


def add_enemy(page, name, count=1):
    page.get_by_role("link", name="Add enemies").first.click()
    page.get_by_label("How many").fill(str(count))
    page.get_by_role("button", name=f"Add {name}").click()
    page.get_by_role("link", name="Done").click()


def join(page, invite, name):
    page.goto(invite)
    page.get_by_role("button", name=f"Join as {name}").click()
    expect(place(page, name)).to_be_visible()
