import pytest

from rules.rehearsal import hp_search
from tests.combat.tables import text_of

HOUND = "command-1.4~bramble-hound"


@pytest.fixture
def rehearse(table, run_tasks, monkeypatch):
    monkeypatch.setattr(hp_search, "MOST_PROBES", 2)
    monkeypatch.setattr(hp_search, "PROOF_FIGHTS", 25)
    monkeypatch.setattr(hp_search, "PROBE_FIGHTS", 25)

    def run(**brief):
        id = table.gm.ok("post", "rehearsals/", {"fights": 25, "seed": 1, **brief})["id"]
        run_tasks()
        return id, table.gm.ok("get", f"rehearsals/{id}/")["findings"]

    return run


def hp_of(table, id):
    one = table.gm.combatant(id)
    return one["pools"]["hp"], one["maximums"]["hp"]


def test_one_button_gives_more_hp_than_the_sheet_had_and_one_undo_takes_it_back(table, rehearse):
    table.gm.step("adjust", table.orc, table.imp, pool="hp", maximum=4)
    table.gm.step("adjust", table.orc, hp=3)
    id, found = rehearse(chance=0.05)
    assert found["suggestion"]["percent"] == 200
    table.gm.step("adjust", table.imp, hp=1)
    assert table.ash.send("post", f"rehearsals/{id}/apply/").status_code == 403
    assert table.gm.soup(f"rehearse/{id}/").select_one("button[name=apply]")
    table.gm.browser.post(f"{table.url}rehearse/{id}/", {"apply": ""})
    assert (hp_of(table, table.orc), hp_of(table, table.imp)) == ((6, 8), (5, 8))
    assert table.gm.send("post", f"rehearsals/{id}/apply/").status_code == 400
    table.gm.step("undo", post=True)
    assert hp_of(table, table.orc) == (3, 4)


def test_the_enemies_of_a_line_up_join_with_that_hp_once(table, rehearse):
    enemies = [{"enemy": HOUND, "count": 2}, {"enemy": table.orc}]
    id, found = rehearse(chance=0.95, party=[table.ash.id], enemies=enemies)
    assert found["suggestion"]["percent"] == 50
    assert [table.gm.send("post", f"rehearsals/{id}/apply/").status_code for _ in range(2)] == [201, 400]
    foes = {one["name"]: one["pools"]["hp"] for one in table.gm.sees()["combatants"] if one["npc"]}
    assert foes == {"Orc": 15, "Imp": 30, "Bramble Hound 1": 10, "Bramble Hound 2": 10}


def test_the_page_says_how_often_the_clock_fills(table, rehearse):
    table.gm.step("clock", name="Flood", size=1, per_round=1, objective="Get out", when_full="failed")
    table.gm.step("trigger", name="Never", when={"type": "round", "number": 9}, steps=[{"do": "end_fight"}])
    id, _ = rehearse()
    page = text_of(table.gm.page(f"rehearse/{id}/"))
    assert ("Flood 100%" in page, "Never 0%" in page, "0 won, 25 lost" in page) == (True, True, True)
    assert table.gm.send("post", f"rehearsals/{id}/apply/").status_code == 400


def test_an_enemy_of_a_line_up_takes_the_change_into_its_next_form_as_it_did_in_the_rehearsal(table, rehearse):
    id, _ = rehearse(chance=0.95, party=[table.ash.id], enemies=[{"enemy": HOUND, "count": 3}])
    table.gm.ok("post", f"rehearsals/{id}/apply/")
    hound = table.gm.sees()["combatants"][-1]["id"]
    change = {"do": "transform", "targets": [hound], "sheet": {"name": "Dire Hound", "hp": 50}}
    table.gm.step("trigger", when={"type": "hp", "who": hound}, steps=[change])
    table.gm.step("adjust", hound, hp=5)
    assert hp_of(table, hound) == (35, 40)
