from playwright.sync_api import expect

from tests.combat.automation.clockwork import Clock, played
from tests.combat.tables import Table, foe, hero


def test_a_player_who_never_posts_does_not_stall_the_fight(
    open_page, api_for, client_for, check_accessible, monkeypatch
):
    clock, table = Clock(monkeypatch), Table(api_for, client_for)
    ash, bea = table.person("alder"), table.person("birch")
    ash.join(hero("Ash"))
    bea.join(hero("Bea"))
    # Ash deals at least 1 a round, and Bea Guards against a d4, so any dice end it in their favour.
    table.add(foe("Slug", hp=12, actions=1, reacts=False, stats=dict.fromkeys(["str", "mag", "def", "agl"], 4)))
    table.gm.step("start_fight")

    gm = open_page(table.gm.user, table.url + "deadline/", width=360)
    gm.get_by_label("Hours for a turn").fill("24")
    gm.get_by_role("button", name="Save the deadline").click()
    expect(gm.get_by_text("Ash and Bea are due by")).to_be_visible()
    check_accessible(gm)

    absent = open_page(ash.user, table.url, width=360)
    absent.get_by_role("link", name="Standing orders").click()
    absent.get_by_role("button", name="Use a sensible set").click()
    expect(absent.get_by_text("Attack the weakest enemy with my best command.")).to_be_visible()
    check_accessible(absent)
    absent.close()

    present = open_page(bea.user, table.url, width=360)
    for _ in range(12):
        present.goto(table.url)
        present.get_by_role("link", name="Plan a turn").click()
        present.get_by_role("button", name="Guard").click()
        present.get_by_label("Your post").fill("Bea holds the line.")
        present.get_by_role("button", name="Send the plan").click()
        expect(present.get_by_text("Your plan is in.")).to_be_visible()
        clock.run_out()
        if table.gm.sees()["combatants"][-1]["down"]:
            break
        gm.goto(table.url + "batch/")
        gm.get_by_label("Target of step 1").select_option(label="Bea")
        gm.get_by_role("button", name="Play and end the turn").click()
        gm.wait_for_url(f"**{table.url}*")

    gm.goto(table.url + "?as=gm")
    gm.get_by_role("button", name="End the fight").click()
    expect(gm.locator("#heading")).to_contain_text("Downtime")
    expect(gm.locator("#log .post", has_text="automatic: deadline").first).to_contain_text("Ash")
    assert table.gm.sees()["combatants"][-1]["down"]
    assert ("Bea", "guard") in played(table, "planned")
    assert all(step["by"] == "" for step in table.gm.log() if step["name"] == "Ash" and step["do"] != "join")
