from rules.registry import game_of
from rules.storage import plain
from tests.combat.tables import Table, foe, hero


def test_the_gm_plays_seven_enemies_in_a_few_clicks(open_page, api_for, client_for, check_accessible):
    table = Table(api_for, client_for)
    ash, bea = table.person("alder"), table.person("birch")
    ash.join(hero("Ash"))
    bea.join(hero("Bea"))
    boss = table.add(plain(max(game_of("command-1.4").npcs.examples(), key=lambda sheet: sheet.hp)))
    table.add(foe("Rat", hp=5, reacts=False, actions=1), count=6)
    table.gm.step("start_fight")
    ash.step("strike", boss)
    ash.step("end_turn")
    bea.step("end_turn")

    page, clicks = open_page(table.gm.user, table.url, width=360), []
    page.expose_function("clicked", lambda: clicks.append(1))
    page.add_init_script("addEventListener('click', () => clicked(), true)")
    page.reload()
    page.get_by_role("link", name="Play all 7 in one post").click()
    check_accessible(page)
    target = page.get_by_role("region", name="Rat 1").get_by_label("Target of step 1")
    # Picking from a menu is two clicks, of which Playwright makes none.
    target.select_option(label="Bea")
    clicks += [1, 1]
    page.get_by_label("Your post").click()
    page.keyboard.type("The rats pour out.")
    page.get_by_role("button", name="Play and end their turns").click()

    post = page.locator("#log .post", has_text="The rats pour out.").inner_text()
    assert all(f"Rat {number}" in post for number in range(1, 7))
    assert len(bea.combatant(bea.id)["incoming"]) >= 6
    assert ash.sees()["waiting_on"] == [ash.id, bea.id]
    assert 3 <= len(clicks) <= 15
