"""The GM improvises from the menu, and a player answers, both on a phone."""

from playwright.sync_api import expect

from tests.browser.fight_steps import option, place, play


def test_a_check_is_answered_and_a_hazard_lands(transactional_db, set_table, open_page, check_accessible):
    table = set_table("command-1.4", dice="entered")
    person = table.person("alder")
    person.join()
    gm, player = open_page(table.gm.user, f"{table.url}?as=gm", width=360), open_page(person.user, table.url, width=360)
    play(gm, "Ask for a check", difficulty="3")
    expect(option(player, "Roll STR")).to_contain_text("75% to succeed")
    check_accessible(gm)
    play(player, "Roll STR", dice="4 1")
    expect(gm.locator("#log")).to_contain_text("a success")
    play(gm, "Make an attack", name="Rockfall", amount="7")
    play(gm, "Give a tag", "Tamsin", tag="Buried")
    expect(place(player, "Tamsin Tallow")).to_contain_text("Buried")
    expect(place(player, "Tamsin Tallow")).to_contain_text("HP 33/40")
