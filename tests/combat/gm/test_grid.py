import msgspec
import pytest

from combat.models import Encounter, Post
from tests.combat.gm.forms import fields_in
from tests.combat.tables import foe, hero, soup_of, text_of


def drawn(table, path="grid/"):
    return fields_in(table.gm.soup(path).select_one("form:has([name=row])"))


def save(table, typed, form=None):
    return table.gm.browser.post(table.url + "grid/", (form or drawn(table)) | typed)


def test_a_half_played_fight_moves_in_as_one_post(set_table):
    table = set_table()
    ash = table.person("alder")
    ash.join(hero("Ash"))
    orc, imp = table.add(foe("Orc")), table.add(foe("Imp"))
    before, posts = Encounter.objects.get().state, Post.objects.count()
    typed = {
        f"{ash.id}-pool-hp": "12",
        f"{ash.id}-pool-ip": "-3",
        f"{ash.id}-held": "SLOW 2; Phase 2, soaked (3 turns)",
        f"{ash.id}-cooldown": ["Flare"],
        f"{orc}-pool-hp": "55 / 90",
        "number": "4",
        "first": "foes",
        "done": [ash.id, orc],
        "text": "As it stood in the thread.",
    }
    assert save(table, typed).status_code == 302
    seen, one = table.gm.sees(), table.gm.combatant(ash.id)
    assert (seen["round"], seen["waiting_on"], Post.objects.count()) == (4, [imp], posts + 1)
    assert (one["pools"], one["conditions"], one["cooldown"]) == ({"hp": 12, "ip": 7}, {"slow": 2}, ["Flare"])
    assert one["tags"] == {"Phase 2": None, "soaked": 3}
    assert (table.gm.combatant(orc)["pools"]["hp"], table.gm.combatant(orc)["maximums"]["hp"]) == (55, 90)
    assert "Saved as tags, which no rule acts on: Phase 2 and soaked." in table.gm.page()
    table.gm.step("undo", post=True)
    assert Encounter.objects.get().state == before


@pytest.mark.parametrize(("typed", "hp"), [("-5", 15), ("+3", 23), (" − 5", 15), ("20-5", 15), ("+99", 30), ("7", 7)])
def test_a_pool_is_typed_on_a_combatants_own_page(table, typed, hp):
    table.gm.step("adjust", table.orc, hp=20)
    save(table, {f"{table.orc}-pool-hp": typed}, drawn(table, f"who/{table.orc}/"))
    assert table.gm.combatant(table.orc)["pools"]["hp"] == hp


def test_an_older_tab_changes_only_what_was_changed_in_it_and_only_once(table):
    form = drawn(table)
    table.gm.step("adjust", table.orc, hp=9, condition="slow")
    table.ash.step("end_turn")
    for _ in range(2):
        save(table, {f"{table.imp}-pool-hp": "-5", f"{table.orc}-held": "Airborne"}, form)
    orc = table.gm.combatant(table.orc)
    assert (orc["pools"]["hp"], list(orc["conditions"]), list(orc["tags"])) == (9, ["slow"], ["Airborne"])
    assert table.gm.combatant(table.imp)["pools"]["hp"] == 25
    assert table.gm.sees()["waiting_on"] == [table.bea.id]


def test_what_is_taken_off_the_list_ends(table):
    table.gm.step("adjust", table.orc, condition="slow", turns=2)
    table.gm.step("adjust", table.orc, tag="Airborne")
    save(table, {f"{table.orc}-held": ""})
    orc = table.gm.combatant(table.orc)
    assert (orc["conditions"], orc["tags"]) == ({}, {})


def test_one_bad_box_saves_nothing_and_loses_nothing(table):
    before = table.gm.sees()
    typed = {f"{table.ash.id}-cooldown": ["Flare"], f"{table.ash.id}-pool-hp": "-5", f"{table.imp}-pool-hp": "lots"}
    answer = save(table, typed)
    page = soup_of(answer.text)
    assert (answer.status_code, table.gm.sees()) == (400, before)
    assert "Imp" in text_of(page.select_one(".notice.error"))
    save(table, {f"{table.imp}-pool-hp": "4"}, fields_in(page.select_one("form:has([name=row])")))
    ash = table.gm.combatant(table.ash.id)
    assert (ash["pools"]["hp"], ash["cooldown"], table.gm.combatant(table.imp)["pools"]["hp"]) == (25, ["Flare"], 4)


def test_the_api_saves_a_grid_and_only_for_the_gm(table):
    steps = [{"do": "adjust", "targets": [table.orc], "pool": "hp", "by": -4}, {"do": "round", "number": 3}]
    assert table.ash.send("post", "grid/", {"steps": steps}).status_code == 403
    assert table.gm.send("post", "grid/", {"steps": [*steps, {"do": "end_fight"}]}).status_code == 400
    table.gm.ok("post", "grid/", {"steps": steps})
    assert (table.gm.sees()["round"], table.gm.combatant(table.orc)["pools"]["hp"]) == (3, 26)


@pytest.mark.parametrize(("ruleset", "pool"), [("aimhack", "stamina"), ("duality", "rewards")])
def test_every_game_has_the_grid(set_table, ruleset, pool):
    table = set_table(ruleset)
    id = table.add(msgspec.to_builtins(Encounter.objects.get().game.npcs.examples()[0]))
    assert save(table, {f"{id}-pool-{pool}": "1", f"{id}-held": "Soaked"}).status_code == 302
    assert (table.gm.combatant(id)["pools"][pool], table.gm.combatant(id)["tags"]) == (1, {"Soaked": None})


def test_a_change_is_passed_over_if_an_earlier_one_sends_its_target_away(table):
    table.gm.step(
        "trigger", when={"type": "falls", "who": table.orc}, steps=[{"do": "dismiss", "targets": [table.imp]}]
    )
    assert save(table, {f"{table.orc}-pool-hp": "0", f"{table.imp}-pool-hp": "0"}).status_code == 302
    assert (table.gm.combatant(table.orc)["down"], table.gm.combatant(table.imp)) == (True, None)


def test_a_count_in_brackets_is_part_of_a_tags_name(table):
    save(table, {f"{table.orc}-held": "Doom (0/6), Bleed (3 stacks), Wet (2 rounds left), Slow (2 or so)"})
    orc = table.gm.combatant(table.orc)
    assert (orc["tags"], orc["conditions"]) == ({"Doom (0/6)": None, "Bleed (3 stacks)": None, "Wet": 2}, {"slow": 2})


def test_a_new_hp_and_maximum_set_off_only_what_they_come_to(table):
    table.gm.step("adjust", table.orc, hp=20)
    table.gm.step("trigger", when={"type": "hp", "who": table.orc}, steps=[{"do": "end_fight"}])
    save(table, {f"{table.orc}-pool-hp": "15/15"})
    assert (table.gm.combatant(table.orc)["pools"]["hp"], table.gm.sees()["fighting"]) == (15, True)


def test_an_older_tab_keeps_the_turns_that_were_taken_meanwhile(table):
    form = drawn(table)
    table.ash.step("end_turn")
    save(table, {"done": [table.orc]}, form)
    assert table.gm.sees()["waiting_on"] == [table.bea.id]
    table.bea.step("end_turn")
    form = drawn(table)
    table.gm.step("end_turn", actor=table.imp)
    save(table, {"number": "5"}, form)
    assert table.gm.sees()["waiting_on"] == [table.ash.id, table.bea.id]


@pytest.mark.parametrize("turns", [None, 3])
@pytest.mark.parametrize("name", ["Stun", "Cold, wet; tired", "Slow 2", "Wet (2)", '"Lucky"', 'A 6" nail, rusty'])
def test_a_tag_of_any_name_is_kept_or_taken_off(table, name, turns):
    table.gm.step("adjust", table.orc, condition="stun", turns=2)
    table.gm.step("adjust", table.orc, tag=name, turns=turns)
    field = f"{table.orc}-held"
    save(table, {field: f"{drawn(table)[field][0]}, Airborne"})
    assert table.gm.combatant(table.orc)["tags"] == {name: turns, "Airborne": None}
    save(table, {field: "Stun (2)"})
    orc = table.gm.combatant(table.orc)
    assert (orc["tags"], orc["conditions"]) == ({}, {"stun": 2})
