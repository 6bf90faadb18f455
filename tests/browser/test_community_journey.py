"""A community makes an empty site its own, plays by its own rules, and a character grows from thread to thread."""

import json
from urllib.parse import urlsplit

from playwright.sync_api import expect

from accounts.first_moderator import make_link
from combat.automation.worker import Timekeeper
from tests.browser import book_steps as builder
from tests.browser.account_steps import sign_up
from tests.browser.fight_steps import add_enemy, place, play
from tests.combat.tables import hero
from tests.factories import EncounterFactory, ModeratorFactory, UserFactory


def tap(page, name):
    named = {"name": name, "exact": True}
    page.get_by_role("button", **named).or_(page.get_by_role("link", **named)).first.click()


def sign_up_by(open_page, link, name):
    page = open_page(None, urlsplit(link).path, width=360)
    if "/signup/" not in page.url:
        page.locator("main a[href*='/signup/']").first.click()
    return sign_up(page, name)


def publish_house_rules(page):
    """Sound is an element, whoever is Rattled takes more damage, Potions heal 4, and ten posts earn an advancement."""
    tap(page, "House rules")
    page.get_by_label("Name of your rules").fill("Lantern rules")
    page.get_by_label("Start from").select_option("command-1.4")
    tap(page, "Start a draft")
    page.locator("[name$='posts_per_advancement']:visible").fill("10")
    builder.settle(page)
    builder.go_to(page, "Elements and Marks")
    builder.press(page, "Add an element")
    builder.type_in(page, "Element's name", "Sound")
    builder.go_to(page, "Conditions")
    builder.press(page, "Add a condition")
    builder.type_in(page, "Condition's name", "Rattled")
    builder.press_in_menu(page, "Add a rule", "Take more damage")
    builder.go_to(page, "Provisions")
    builder.press_in_menu(page, "Change one of the rulebook's", "Potion")
    builder.type_in(page, "Fixed amount (optional)", "4")
    builder.go_to(page, "Finish")
    for word in ("Sound", "Rattled", "Potion"):
        expect(page.locator("main")).to_contain_text(word)
    page.get_by_label("Use these rules for new encounters and characters").check()
    tap(page, "Publish")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Lantern rules")


def build_wren(page):
    """She has spent all five of a novice's advancements, and her Peal uses the house's element and condition."""
    page.get_by_label("Name", exact=True).fill("Wren")
    tap(page, "Start")
    builder.settle(page)
    builder.go_to(page, "Advancements")
    for _ in range(5):
        builder.press(page, "HP +5")
    builder.go_to(page, "Commands")
    builder.add_command(page, "Peal", ["Damaging", "Damaging", "Hindering"])
    builder.choose(page, "Element", "Sound", builder.group(page, "Peal"))
    builder.group(page, "Peal").locator("select[name$='.condition']").select_option(label="Rattled")
    builder.settle(page)
    builder.submit(page)


def test_a_site_is_named_given_house_rules_and_played_on_through_a_campaign(open_page, check_accessible):
    gm = sign_up(open_page(None, urlsplit(make_link()).path), "warden")
    gm.get_by_label("The site's name").fill("Lantern Hall")
    tap(gm, "Save")
    expect(gm.locator(".brand")).to_have_text("Lantern Hall")
    publish_house_rules(gm)

    gm.goto("/new/")
    gm.get_by_label("Title").fill("The Bell Tower")
    gm.locator("summary", has_text="Settings").click()
    gm.locator("[name=duration]").fill("3")
    gm.locator("[name=dice][value=entered]").check()
    tap(gm, "Open the encounter")
    first = gm.url
    tap(gm, "Get the invite link")
    player = sign_up_by(open_page, gm.get_by_label("Invite link").input_value(), "alder")
    tap(player, "Make a character")
    build_wren(player)
    builder.approve(gm, "Wren")
    player.reload()
    player.get_by_role("button", name="Join as Wren").click()
    expect(place(player, "Wren")).to_be_visible()

    gm.goto(first)
    add_enemy(gm, "Belfry Golem")
    play(gm, "Start the fight")
    play(gm, "Change a number", "Wren", change="40")
    player.reload()
    player.get_by_label("Your post").fill("Wren rings the great bell.")
    play(player, "Peal", "Belfry Golem", dice="6 5")
    play(player, "Potion")
    expect(place(player, "Wren")).to_contain_text("44")
    play(player, "End turn")
    expect(player.locator("#log")).to_contain_text("Sound")
    gm.reload()
    play(gm, "Settle")
    expect(place(gm, "Belfry Golem")).to_contain_text("Rattled")
    gm.goto(f"{first}?as=gm")
    play(gm, "End the fight")

    tap(gm, "Campaign")
    tap(gm, "Continue in a new thread")
    check_accessible(gm)
    gm.get_by_label("Title").fill("Down the Stair")
    tap(gm, "Open the new encounter")
    player.goto("/notices/")
    player.get_by_role("link", name="goes on in Down the Stair").click()
    expect(place(player, "Wren")).to_contain_text("44")
    expect(place(player, "Wren")).to_contain_text("10")
    second = player.url
    tap(player, "Campaign")
    expect(player.locator(".summary h2")).to_have_text(["The Bell Tower", "Down the Stair"])

    player.goto("/books/")
    player.get_by_role("link", name="Wren").click()
    tap(player, "Ledger of posts")
    player.get_by_label("Posts on the forum").fill("8")
    tap(player, "Save the count")
    expect(player.get_by_text("The next advancement is 1 post away.")).to_be_visible()
    player.goto(second)
    player.get_by_label("Your post").fill("She takes the stair two steps at a time.")
    play(player, "Post")
    Timekeeper().tick()
    player.goto("/notices/")
    player.get_by_role("link", name="Wren has reached 10 posts").click()
    check_accessible(player)
    tap(player, "Choose it")
    builder.press(player, "HP +5")
    builder.submit(player)

    builder.open_review(gm, "Wren")
    expect(gm.locator("#ledger")).to_contain_text("This revision gives 10 posts, and the ledger has 10.")
    builder.approve(gm, "Wren")
    player.goto(second)
    player.locator("#newer-revision a").click()
    tap(player, "Bring it in")
    expect(place(player, "Wren")).to_contain_text("49/60")
    expect(player.locator("#newer-revision")).to_have_count(0)


def test_a_player_moves_in_by_a_claim_link_and_finds_another_encounter(open_page, check_accessible):
    moderator, host = open_page(ModeratorFactory(), "/desk/"), UserFactory()
    ford, mill = (EncounterFactory(gm=host, title=title).get_absolute_url() for title in ("The Ford", "The Mill"))
    tap(moderator, "Moving in")
    books = [{"name": f"{name}.json", "buffer": json.dumps(hero(name)).encode()} for name in ("Ash", "Bea")]
    moderator.get_by_label("Files").set_input_files([each | {"mimeType": "application/json"} for each in books])
    tap(moderator, "Import")
    check_accessible(moderator)

    gm = open_page(host, f"{ford}table/", width=360)
    tap(gm, "Invite from the roster")
    tap(gm, "Seat Ash")
    expect(gm.get_by_role("status")).to_contain_text("seated")
    gm.goto(f"{mill}table/")
    tap(gm, "List in the directory")
    tap(gm, "List it")

    player = sign_up_by(open_page, moderator.get_by_label("Claim link for Ash").input_value(), "alder")
    tap(player, "This is my character")
    tap(player, "The Ford")
    expect(player.locator("#turn-title")).to_contain_text("Ash")
    tap(player, "Community")
    tap(player, "Follow The Mill")
    check_accessible(player)
    tap(player, "Ask to join The Mill")
    player.get_by_label("A note for the GM").fill("Ash is free.")
    tap(player, "Ask to join")
    expect(player.get_by_text("You have asked to join.")).to_be_visible()

    gm.reload()
    check_accessible(gm)
    tap(gm, "Their characters")
    tap(gm, "Ash")
    gm.get_by_text("Invite it to one of your encounters").click()
    tap(gm, "The Mill")
    expect(gm.get_by_role("status")).to_contain_text("invited")
    player.goto("/")
    tap(player, "Join as Ash")
    expect(place(player, "Ash")).to_be_visible()
