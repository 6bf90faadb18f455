from tests.combat.gm.forms import Builder
from tests.combat.tables import foe

USE = "Use it in the encounter"


def edit(table, id, **button):
    return Builder(table.gm, table.gm.browser.post(f"{table.url}who/{id}/edit/", button))


def test_an_enemy_keeps_its_wounds_and_what_is_coming_at_it(table):
    table.gm.step("adjust", table.orc, hp=20, condition="slow")
    table.ash.step("strike", table.orc, dice=[7, 3])
    builder = edit(table, table.orc).press("Save and check", hp="90")
    assert table.gm.combatant(table.orc)["maximums"]["hp"] == 30
    assert builder.press(USE).address == table.url
    orc = table.gm.combatant(table.orc)
    assert (orc["pools"]["hp"], orc["maximums"]["hp"]) == (80, 90)
    assert (list(orc["conditions"]), len(orc["incoming"])) == (["slow"], 1)
    assert table.gm.ok("get", f"combatants/{table.orc}/enemy/")["hp"] == 90
    table.gm.step("undo")
    assert table.gm.combatant(table.orc)["pools"]["hp"] == 20


def test_one_copy_changes_or_all_that_are_like_it(table):
    rats = table.gm.ok("post", "combatants/", {"sheet": foe("Rat"), "count": 3})["ids"]
    edit(table, rats[0]).press(USE, hp="9")
    edit(table, rats[1], copies="").press(USE, hp="5")
    seen = [(one["name"], one["maximums"]["hp"]) for one in map(table.gm.combatant, rats)]
    assert seen == [("Rat 1", 9), ("Rat 2", 5), ("Rat 3", 5)]


def test_an_unfinished_edit_is_taken_up_again_unless_the_enemy_has_changed(table):
    older = edit(table, table.orc).press("Save and check", notes="Hates bells.")
    assert "Hates bells." in edit(table, table.orc).text
    table.gm.step("adjust", table.orc, pool="hp", maximum=50)
    assert "has changed since you began" in older.press(USE).text
    assert "Hates bells." not in edit(table, table.orc).text


def test_a_second_tap_takes_no_second_step(table):
    builder = edit(table, table.orc).press("Save and check", hp="40")
    form = builder.form
    for _ in range(2):
        builder.form = form
        assert builder.press(USE).address == table.url
    assert [step["do"] for step in table.gm.log()].count("transform") == 1


def test_only_a_gm_edits_and_only_an_npc(table):
    assert table.ash.browser.post(f"{table.url}who/{table.orc}/edit/").status_code == 403
    assert table.gm.browser.post(f"{table.url}who/{table.ash.id}/edit/").status_code == 400
    table.gm.ok("put", "members/alder/", {"gm": True})
    address = Builder(table.ash, table.ash.browser.post(f"{table.url}who/{table.orc}/edit/")).address
    assert table.gm.browser.get(address).status_code == 404
    table.gm.ok("put", "members/alder/", {"gm": False})
    assert table.ash.browser.get(address).status_code == 403


def test_an_edit_that_leaves_an_enemy_under_half_hp_sets_off_its_trigger(table):
    table.gm.step("adjust", table.orc, hp=18)
    table.gm.step("trigger", when={"type": "hp", "who": table.orc}, steps=[{"do": "announce", "words": "It howls."}])
    edit(table, table.orc).press(USE, hp="28")
    assert "It howls." not in table.ash.page()
    edit(table, table.orc).press(USE, hp="20")
    assert table.gm.combatant(table.orc)["pools"]["hp"] == 8
    assert "It howls." in table.ash.page() and "maximum" not in table.ash.page()
