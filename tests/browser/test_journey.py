"""From an empty site to the last knock-out, with a moderator, a GM and a player on a phone."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from accounts.first_moderator import make_link
from tests.browser import book_steps as book
from tests.browser.account_steps import sign_up
from tests.browser.fight_steps import add_enemy, join, open_encounter, option, place, play


def arrive(page, name):
    sign_up(page, name).goto("/")
    expect(page.get_by_role("heading", name="Waiting on you")).to_be_visible()
    return page


def test_a_whole_fight(open_page, check_accessible, open_signup):
    moderator = arrive(open_page(None, urlsplit(make_link()).path), "warden")
    gm = arrive(open_page(None, "/accounts/signup/"), "keeper")
    player = arrive(open_page(None, "/accounts/signup/", width=360), "alder")

    book.build_advanced_character(player, "Wren")
    book.submit(player)
    book.send_back(moderator, "Wren", "Spark", "Say what it looks like.")
    player.goto(player.url.split("?")[0].rstrip("/") + "/build/")
    book.go_to(player, "Commands")
    book.submit(player)
    book.approve(moderator, "Wren")

    invite = open_encounter(gm, "The Toll Bridge")
    join(player, invite, "Wren")
    add_enemy(gm, "Toll Toad")
    play(gm, "Start the fight")

    # The player's page moves by itself, around what they are typing.
    player.get_by_label("Your post").fill("Wren steps onto the *bridge*.")
    expect(player.locator("#turn-title")).to_contain_text("Wren's turn")
    play(player, "Sunfall", "Toll Toad")
    expect(player.locator("#menu .post")).to_contain_text("Sunfall is incoming")
    expect(option(player, "Spark").locator("button")).to_be_disabled()
    check_accessible(player)

    # A turn can be left half done.
    player.reload()
    expect(player.get_by_label("Your post")).to_have_value("Wren steps onto the *bridge*.")
    play(player, "Guard")
    play(player, "End turn")
    expect(player.get_by_label("Your post")).to_be_empty()
    expect(gm.locator("#log em")).to_have_text("bridge")

    expect(gm.locator("#turn-title")).to_contain_text("Toll Toad's turn")
    play(gm, "Settle")
    play(gm, "Strike", "Wren", dice="6 2")
    gm.once("dialog", lambda question: question.accept())
    gm.get_by_role("button", name="Undo the last step").click()
    expect(player.locator("#log s")).not_to_have_count(0)
    expect(gm.locator("#log s")).not_to_have_count(0)
    play(gm, "Strike", "Wren", dice="1 1")
    play(gm, "End turn")
    play(gm, "Change a number", "Toll Toad", change="1")
    check_accessible(gm)

    expect(player.locator(".threat")).to_contain_text("Toll Toad")
    play(player, "Settle")
    play(player, "Strike", "Toll Toad")
    expect(player.locator("#menu .sum").last).to_contain_text("+ 3 Ember Step")
    play(player, "End turn")
    expect(gm.locator("#turn-title")).to_contain_text("Toll Toad's turn")
    play(gm, "Settle")
    expect(place(player, "Toll Toad")).to_contain_text("Down")
    play(gm, "End the fight")
    expect(player.locator("#title")).to_contain_text("Downtime")
    play(player, "Potion")
    expect(gm.locator("#log .post").first).to_contain_text("Potion")
