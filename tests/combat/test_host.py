from tests.combat.tables import text_of
from tests.factories import UserFactory


def test_anyone_opens_an_encounter_from_the_page(client_for, api_for):
    user = UserFactory()
    made = client_for(user).post("/new/?ruleset=command-1.1", {"title": "Ambush", "order": "fixed", "duration": "2"})
    seen = api_for(user).get(f"/api/encounters/{made.url.split('/')[2]}/").json()
    assert (seen["ruleset"], seen["gm"]) == ("command-1.1", True)
    assert [seen["settings"][name] for name in ("order", "duration", "revival")] == ["fixed", 2, False]


def test_a_refused_opening_keeps_what_was_typed(client_for):
    answer = client_for(UserFactory()).post("/new/", {"title": "Ambush", "duration": "many"})
    assert answer.status_code == 400
    assert 'value="Ambush"' in answer.text and 'value="many"' in answer.text


def test_a_private_encounter_is_nothing_to_a_stranger_and_a_public_one_is_read_only(table, client):
    stranger = table.person("crow")
    assert stranger.browser.get(table.url).status_code == stranger.send("get", "steps/").status_code == 404
    assert client.get(table.url).status_code == client.get("/e/0123456789abcdef/").status_code == 302
    table.gm.ok("patch", "", {"public": True})
    assert "Orc" in client.get(table.url).text
    assert "invite" not in stranger.sees()
    stranger.refused("post", text="Hello", status=403)
    assert stranger.browser.get(table.url + "join/").status_code == 403


def test_a_co_gm_runs_everything_and_the_last_gm_stays(table):
    assert table.ash.send("put", "members/alder/", {"gm": True}).status_code == 403
    assert table.gm.send("put", "members/keeper/", {"gm": False}).status_code == 400
    table.gm.ok("put", "members/Alder/", {"gm": True})
    assert table.ash.combatant(table.orc)["pools"]["hp"] == 30
    table.gm.ok("delete", "members/keeper/")
    assert table.gm.send("get", "").status_code == 404


def test_an_enemy_handed_to_a_player_is_theirs_alone_to_see_and_play(table):
    table.gm.browser.post(f"{table.url}who/{table.orc}/", {"do": "player", "user": "alder"})
    assert table.ash.combatant(table.orc)["pools"]["hp"] == 30
    assert "hp" not in table.ash.combatant(table.imp)["pools"] | table.bea.combatant(table.orc)["pools"]
    table.ash.step("post", actor=table.orc, text="Grr")


def test_a_stand_in_acts_under_their_own_name(table):
    path = f"combatants/{table.ash.id}/stand-in/"
    assert table.bea.send("put", path, {"user": "birch"}).status_code == 403
    table.ash.ok("put", path, {"user": "birch"})
    table.bea.step("end_turn", actor=table.ash.id)
    assert (table.ash.log()[-1]["name"], table.ash.log()[-1]["by"]) == ("Ash", "birch")
    table.ash.ok("put", path, {"user": ""})
    table.bea.refused("post", actor=table.ash.id, text="Still me", status=403)


def test_a_removed_member_cannot_come_back_by_the_old_invite(table):
    table.gm.browser.post(table.url + "table/", {"do": "remove", "user": "alder"})
    assert table.ash.send("post", "members/", {"invite": table.invite}).status_code == 404
    assert "Ash" in table.gm.browser.get("/").text.split("Your other fights")[0]


def test_an_archived_encounter_reads_and_does_not_play(table):
    table.gm.browser.post(table.url + "table/", {"do": "archive"})
    assert "archived" in table.ash.refused("guard")
    assert 'id="turn"' not in table.ash.page()
    assert "The Ford" not in table.ash.browser.get("/").text
    assert "The Ford" in table.ash.browser.get("/?archived").text


def test_the_gm_sees_the_page_as_a_player_does(table):
    table.gm.step("post", text="A trap under the ice", secret=True)
    assert "A trap" in table.gm.page()
    assert text_of(table.gm.soup("?view=alder").select_one("#turn h2")) == "Ash's turn"
    assert "A trap" not in table.gm.page("?view=alder") + table.gm.page("?view=")
    assert table.ash.browser.get(table.url + "?view=keeper").status_code == 403


def test_objectives_stand_on_the_board(table):
    table.gm.press("Add an objective", objective="Hold the ford")
    table.gm.press("Settle an objective")
    assert table.ash.sees()["objectives"] == {"Hold the ford": True}
    assert text_of(table.ash.soup().select_one("#objectives s")) == "Hold the ford"


def test_home_opens_on_the_longest_wait(table):
    later = table.ash.api.post("/api/encounters/", {"title": "The Mill"}).json()
    table.ash.api.post(f"/api/encounters/{later['id']}/combatants/", {"book": table.ash.book.id})
    table.ash.api.post(f"/api/encounters/{later['id']}/steps/", {"do": "start_fight"})
    home = table.ash.browser.get("/").text
    assert "(2) Waiting on you" in home
    assert home.index("The Ford") < home.index("The Mill")
    assert "Waiting on Ash" in text_of(table.gm.browser.get("/").text)


def test_the_gm_clears_fallen_enemies_and_leaves_fallen_characters(table):
    table.gm.step("adjust", table.orc, table.ash.id, hp=0, reason="A rockfall")
    assert table.bea.send("delete", "fallen/").status_code == 403
    table.gm.ok("delete", "fallen/")
    assert [one["name"] for one in table.gm.sees()["combatants"]] == ["Ash", "Bea", "Imp"]
    assert table.gm.send("delete", "fallen/").status_code == 400


def test_a_pasted_title_loses_its_terminal_codes(api_for):
    api = api_for(UserFactory())
    assert api.post("/api/encounters/", {"title": "\x1b[1;31mAmbush\x1b[0m "}).json()["title"] == "Ambush"
    assert api.post("/api/encounters/", {"title": "\x1b[0m"}).status_code == 400
