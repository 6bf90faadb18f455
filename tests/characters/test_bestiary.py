"""Keeping enemies."""

from characters.bestiary import enemies_for, find_enemy
from characters.models import Enemy
from tests.characters.cast import ORC, Tab, words
from tests.characters.factories import EnemyFactory


def test_an_enemy_is_named_given_hp_and_taken_back_to_the_fight(client_for, ana):
    client = client_for(ana)
    tab = Tab.on(client, client.post("/bestiary/new/?next=/rules/", {"name": "Orc"}, follow=True))
    answer = client.post(tab.form["action"], tab.values | {"hp": "41", "_do": "done"})
    assert answer["Location"] == "/rules/"
    assert enemies_for(ana, "command-1.4")[0].sheet.hp == 41


def test_the_way_back_stays_on_the_site(client_for, ana):
    assert "elsewhere" not in client_for(ana).post("/bestiary/new/?next=//elsewhere.test/", {"name": "Orc"})["Location"]


def test_an_enemy_is_private_even_from_moderators(client_for, api_for, ana, mod):
    orc = EnemyFactory(owner=ana, data=ORC)
    assert find_enemy(mod, "command-1.4", orc.id) is None
    assert client_for(mod).get(f"/bestiary/{orc.id}/").status_code == 404
    assert api_for(mod).post(f"/api/enemies/{orc.id}/clone/").status_code == 404
    assert api_for(mod).post(f"/api/enemies/{orc.id}/share/", {"shared": False}).status_code == 404


def test_a_shared_enemy_can_be_used_and_cloned_but_not_changed(client_for, api_for, ana, ben):
    orc = EnemyFactory(owner=ana, data=ORC)
    client_for(ana).post(f"/bestiary/{orc.id}/share/", {"shared": "true"})
    assert "Orc" in words(client_for(ben).get("/bestiary/?shelf=shared"))
    assert api_for(ben).put(f"/api/enemies/{orc.id}/", {"sheet": ORC}).status_code == 403
    copy = api_for(ben).post(f"/api/enemies/{orc.id}/clone/").json()
    assert (copy["source"], copy["shared"], copy["sheet"]["hp"]) == ("own", False, 30)


def test_a_moderator_can_take_an_enemy_off_the_shared_shelf(api_for, ana, ben, mod):
    orc = EnemyFactory(owner=ana, data=ORC, shared=True)
    assert api_for(ben).post(f"/api/enemies/{orc.id}/share/", {"shared": False}).status_code == 403
    assert api_for(mod).post(f"/api/enemies/{orc.id}/share/", {"shared": False}).status_code == 204
    assert find_enemy(ben, "command-1.4", orc.id) is None


def test_a_ready_made_enemy_can_be_cloned(client_for, ana):
    shipped = enemies_for(ana, "command-1.4")[0]
    assert shipped.name in words(client_for(ana).get(f"/bestiary/{shipped.id}/"))
    client_for(ana).post(f"/bestiary/{shipped.id}/clone/")
    assert Enemy.objects.get(owner=ana).parsed == shipped.sheet


def test_an_enemy_belongs_to_one_ruleset(ana):
    assert find_enemy(ana, "aimhack", EnemyFactory(owner=ana, data=ORC).id) is None


def test_an_enemy_is_saved_changed_and_deleted_by_the_api(api_for, ana):
    api = api_for(ana)
    address = f"/api/enemies/{api.post('/api/enemies/', {'ruleset': 'command-1.4', 'sheet': ORC}).json()['id']}/"
    api.put(address, {"sheet": ORC | {"name": "Ogre"}})
    assert [row["name"] for row in api.get("/api/enemies/?q=OG").json()["results"]] == ["Ogre"]
    assert [api.delete(address).status_code, api.get(address).status_code] == [204, 404]
