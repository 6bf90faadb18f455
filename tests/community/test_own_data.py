import json

from bs4 import BeautifulSoup
from django.contrib.auth.models import User

from accounts.roles import appoint
from combat.models import Encounter
from tests.characters.factories import EnemyFactory
from tests.combat.forum.cast import downloaded, exported, leaks, plant_secrets, strike


def delete(person, name=None):
    return person.api.post("/api/me/delete/", {"name": name or person.user.username})


def test_a_download_has_ones_own_things_and_nobody_elses_secrets(table):
    plant_secrets(table), strike(table), EnemyFactory(owner=table.ash.user)
    table.bea.step("post", text="Bea's own words.")
    table.ash.api.post("/api/rolls/", {"notation": "d6", "label": "Climb"})
    text = downloaded(table.ash.browser.get("/settings/data/"))
    data = json.loads(text)
    assert (data["account"]["name"], data["books"][0]["sheet"]["name"], len(data["enemies"])) == ("alder", "Ash", 1)
    assert (data["memberships"][0]["title"], data["steps"][-1]["text"]) == ("The Ford", "Ash swings.")
    assert data["rolls"][0]["roll"]["label"] == "Climb" and data["steps"][-2]["lines"][0]["dice"]
    assert not leaks(text) and "Bea's own" not in text and table.ash.user.password not in text


def test_a_former_gm_downloads_their_words_but_not_what_is_still_hidden(table):
    plant_secrets(table)
    table.gm.ok("put", "members/birch/", {"gm": True})
    table.bea.ok("delete", "members/keeper/")
    assert leaks(downloaded(table.gm.api.get("/api/me/data/"))) == ["whispermarker"]


def test_the_fight_still_reads_without_the_name_and_the_gm_has_the_character(table):
    strike(table), table.ash.ok("post", "undo-request/", {"actor": table.ash.id})
    assert "alder" in table.bea.page() and "alder" in table.gm.page()
    answer = table.ash.browser.post("/settings/delete/", {"name": " Alder "}, follow=True)
    assert "Your account is deleted" in answer.text and not User.objects.filter(username="alder").exists()
    seen = table.bea.page() + table.gm.page() + table.gm.browser.get("/").text + exported(table.gm, "json")
    assert "Ash swings." in seen and "alder" not in seen
    assert table.ash.id not in Encounter.objects.get().ledger.players and not table.gm.sees()["archived"]


def test_the_name_goes_from_a_fight_that_they_had_left(table):
    strike(table), table.ash.ok("delete", "members/alder/"), table.bea.page()
    delete(table.ash)
    assert "alder" not in table.bea.page()


def test_an_encounter_run_alone_is_archived_with_its_secrets_kept(table):
    plant_secrets(table)
    assert "The Ford" in table.gm.browser.get("/settings/delete/").text
    assert delete(table.gm).status_code == 204
    assert table.bea.sees()["archived"] and not table.bea.sees()["gm"]
    assert not leaks(table.bea.page() + table.bea.page("table/") + exported(table.bea, "html"))
    assert table.bea.send("get", "export/?secrets=true").status_code == 403


def test_a_co_gm_carries_on(table):
    table.gm.ok("put", "members/birch/", {"gm": True})
    delete(table.gm)
    assert not table.bea.sees()["archived"]


def test_a_free_roll_outlives_its_roller(table, client):
    id = table.ash.api.post("/api/rolls/", {"notation": "d6"}).json()["id"]
    delete(table.ash)
    assert "Someone rolled" in client.get(f"/rolls/{id}/").text


def test_the_wrong_name_and_the_last_moderator_are_refused(table):
    appoint(table.ash.user)
    assert "type its name" in delete(table.ash, "birch").json()["problems"][0]["message"]
    assert "needs one moderator" in delete(table.ash).json()["problems"][0]["message"]
    appoint(table.bea.user)
    assert delete(table.ash).status_code == 204


def test_the_page_refuses_a_wrong_name_and_keeps_it(table):
    answer = table.ash.browser.post("/settings/delete/", {"name": "birch"})
    form = BeautifulSoup(answer.text, "html.parser").select_one("main form")
    assert (answer.status_code, form.select_one("[name=name]")["value"]) == (400, "birch")
    assert form.select_one("[role=alert]").text.strip() == "To delete your account, type its name: alder."
    assert User.objects.filter(username="alder").exists()
