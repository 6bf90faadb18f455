"""A scene each of AIMhack and the Duality System, with the player on a phone."""

from playwright.sync_api import expect

from tests.browser.fight_steps import add_enemy, option, place, play

PAPER = "getComputedStyle(document.body).backgroundColor"


def seat(open_page, table):
    person = table.person("alder")
    person.join()
    return open_page(table.gm.user, table.url), open_page(person.user, table.url, width=360)


def test_aimhack_from_an_attack_to_a_rest(transactional_db, set_table, open_page, check_accessible):
    gm, player = seat(open_page, set_table("aimhack", dice="entered"))
    add_enemy(gm, "Ditch Newt")
    play(gm, "Start the fight")
    expect(player.locator("#turn-title")).to_contain_text("Brunna Kettlehelm's turn")
    play(player, "Boathook", dice="15 8")
    expect(player.locator("#menu .die.d20")).to_contain_text("15")
    expect(place(gm, "Ditch Newt")).to_contain_text("HP 0/5")
    check_accessible(player)
    play(player, "End turn")

    gm.goto(gm.url.partition("#")[0] + "?as=gm")
    play(gm, "End the fight")
    play(gm, "Change a number", "Brunna", change="4")
    expect(place(player, "Brunna Kettlehelm")).to_contain_text("HP 4/15")
    play(gm, "Rest", "Brunna", hp="6")
    expect(place(player, "Brunna Kettlehelm")).to_contain_text("HP 10/15")


def test_duality_from_a_request_to_a_tipped_die(transactional_db, set_table, open_page, check_accessible):
    keymaster, player = seat(open_page, set_table("duality", dice="entered"))
    expect(player.locator(".place.waking")).to_be_visible()
    check_accessible(player)
    waking = player.evaluate(PAPER)
    play(keymaster, "Travel to the Dreaming")
    play(keymaster, "Reward", "2")
    play(keymaster, "Ask for a roll")
    expect(player.locator("#turn-title")).to_contain_text("Odile Nightjar's turn")
    expect(player.locator(".place.dreaming")).to_be_visible()
    assert player.evaluate(PAPER) != waking
    check_accessible(player)
    player.emulate_media(color_scheme="dark")

    play(player, "Roll Ego", dice="2")
    expect(option(player, "Spend 2 to succeed")).to_be_visible()
    check_accessible(player)
    play(player, "Spend 2 to succeed")
    expect(keymaster.locator("#log .post").first).to_contain_text("succe")
    check_accessible(keymaster)


def test_duality_spends_what_the_button_says_and_the_keymaster_still_has_a_say(
    transactional_db, set_table, open_page, check_accessible
):
    keymaster, player = seat(open_page, set_table("duality", dice="entered"))
    play(keymaster, "Reward", "3")
    expect(place(player, "Odile Nightjar")).to_contain_text("Rewards 3")
    play(keymaster, "Ask for a roll", "Back streets")
    expect(player.locator("#turn-title")).to_contain_text("Odile Nightjar's turn")
    play(player, "Roll Ego", dice="5")
    play(player, "Spend 3 to succeed", "3 rewards")
    expect(keymaster.locator("#log .post").first).to_contain_text("from 5 to 2 with 3 rewards")

    play(player, "Roll Body", dice="4")
    expect(option(keymaster, "Tip Odile Nightjar's die, or pass")).to_be_visible()
    play(keymaster, "Tip Odile Nightjar's die, or pass", against="1", situational="1")
    expect(option(player, "Spend 1 to succeed")).to_be_visible()
    check_accessible(player)
    play(player, "Spend 1 to succeed")
    expect(keymaster.locator("#log .post").first).to_contain_text("succeeds on 4")
