from tests.combat.automation.clockwork import adjust, foes_pass, give_orders, go_away, heroes_pass, notices, played
from tests.combat.tables import foe


def test_orders_are_set_from_menus_and_read_as_sentences(table):
    path = f"who/{table.ash.id}/orders/"
    table.ash.press("Dodge", path)
    table.ash.press("Cover", path, whom=table.bea.id)
    page = table.ash.page(path)
    assert "Dodge the biggest attack if my chance is over half." in page
    assert "Cover Bea when it would knock them out." in page


def test_an_order_can_be_raised_and_removed(table):
    path = f"who/{table.ash.id}/orders/"
    give_orders(table.ash, {"do": "dodge"}, {"do": "charge"}, {"do": "guard"})
    charge, guard = (button["value"] for button in table.ash.soup(path).select("[name=raise]"))
    table.ash.browser.post(table.url + path, {"raise": guard})
    table.ash.browser.post(table.url + path, {"remove": charge})
    table.ash.browser.post(table.url + path, {"remove": charge})
    assert table.ash.ok("get", f"combatants/{table.ash.id}/orders/")["orders"] == [{"do": "dodge"}, {"do": "guard"}]


def test_a_command_is_named_in_any_case_and_a_wrong_one_is_refused(table):
    assert give_orders(table.ash, {"do": "Attack", "using": "FLARE"})["orders"] == [{"do": "attack", "using": "Flare"}]
    answer = table.ash.send(
        "put", f"combatants/{table.ash.id}/orders/", {"orders": [{"do": "attack", "using": "Flair"}]}
    )
    assert "Flair" in answer.json()["problems"][0]["message"]


def test_orders_are_for_whoever_runs_the_combatant(table):
    lurker = table.add(foe("Lurker"), hidden=True)
    assert table.bea.send("get", f"combatants/{table.ash.id}/orders/").status_code == 403
    assert table.bea.send("get", f"combatants/{lurker}/orders/").status_code == 404
    assert "Lurker" not in table.bea.page(f"who/{table.bea.id}/orders/")
    at_lurker = {"orders": [{"do": "attack", "whom": lurker}]}
    assert table.gm.send("put", f"combatants/{table.bea.id}/orders/", at_lurker).status_code == 400


def test_an_away_players_turn_plays_as_soon_as_it_comes(table, clock):
    give_orders(table.ash, {"do": "attack", "whom": table.imp, "using": "strike"}, {"do": "guard"})
    clock.wait()
    go_away(table.ash)
    clock.wait()
    assert played(table, "away") == [("Ash", "strike"), ("Ash", "guard"), ("Ash", "end_turn")]
    assert len(table.gm.combatant(table.imp)["incoming"]) == 1
    table.bea.step("end_turn")
    foes_pass(table)
    clock.wait()
    assert len(played(table, "away")) == 6


def test_a_stand_in_who_is_here_takes_the_turn_instead(table, clock):
    table.ash.ok("put", f"combatants/{table.ash.id}/stand-in/", {"user": "birch"})
    go_away(table.ash)
    clock.wait()
    assert played(table, "away") == []


def test_away_mode_stops_before_a_knock_out(table, clock):
    heroes_pass(table)
    adjust(table, table.ash.id, hp=3)
    table.gm.step("strike", table.ash.id, actor=table.orc, dice=[9, 2])
    foes_pass(table)
    go_away(table.ash)
    clock.wait()
    assert table.gm.combatant(table.ash.id)["pools"]["hp"] == 3
    assert "could knock Ash out" in notices(table.gm)


def test_an_away_turn_that_the_gm_took_back_is_not_played_again(table, clock):
    go_away(table.ash)
    clock.wait()
    table.gm.step("undo", post=True)
    clock.wait()
    assert table.ash.id in table.gm.sees()["waiting_on"]


def test_a_fight_in_which_everyone_is_away_does_not_play_itself_out(table, clock):
    adjust(table, table.orc, table.imp, hp=0)
    go_away(table.ash)
    go_away(table.bea)
    clock.wait()
    clock.wait()
    assert table.gm.sees()["round"] == 3


def test_a_game_without_turns_says_so(set_table):
    table = set_table("duality")
    assert "has no turns" in table.gm.send("post", "batch/", {"turns": []}).json()["problems"][0]["message"]
