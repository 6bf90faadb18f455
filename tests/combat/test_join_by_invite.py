"""Invites that have been renewed, and invites to a game with another die."""

import pytest

from characters.models import Book, Enemy
from combat.models import Encounter
from rules.storage import plain
from tests.characters.factories import BookFactory
from tests.combat.tables import soup_of


def words_on(answer):
    return str(soup_of(answer.text).main)


@pytest.mark.parametrize("public", [False, True])
def test_a_renewed_invite_says_what_to_do_and_not_whether_the_encounter_exists(set_table, public):
    table = set_table()
    Encounter.objects.update(invite="renewed", public=public)
    browser = table.person("crow").browser
    old = browser.get(f"{table.url}join/{table.invite}/")
    nowhere = browser.get(f"{table.url.replace(table.id, '0' * len(table.id))}join/{table.invite}/")
    assert (old.status_code, nowhere.status_code) == (404, 404)
    assert "Ask your GM for the current link" in old.text
    assert words_on(old) == words_on(nowhere)


def test_a_member_can_still_use_the_old_invite(table):
    Encounter.objects.update(invite="renewed")
    assert "Join The Ford" in table.ash.page(f"join/{table.invite}/")


@pytest.mark.parametrize("example", ["", "Tobias Winkle"])
def test_a_character_made_from_a_d12_invite_can_join(set_table, example):
    table = set_table("duality", die=12)
    player = table.person("alder")
    start = player.browser.post(f"{table.url}join/{table.invite}/", {"make": ""}).url
    player.browser.post(start, {"name": "Pip", "example": example})
    sheet = Book.objects.get().parsed
    assert [focus.base for focus in sheet.focus_list] == ([9, 6, 11] if example else [4, 7, 9])
    player.join(plain(sheet))
    assert [one["name"] for one in player.sees()["combatants"]] == ["Pip"]


def test_a_character_for_another_die_is_listed_with_the_reason(set_table):
    table = set_table("duality", die=12)
    player = table.person("alder")
    BookFactory(owner=player.user, data=None, ruleset="duality", approved=True)
    page = player.page(f"join/{table.invite}/")
    assert "change the die on the sheet" in page
    assert "Join as" not in page


def test_every_ready_made_npc_joins_a_d12_encounter(set_table):
    table = set_table("duality", die=12)
    for enemy in [button["value"] for button in table.gm.soup("enemies/").select("[name=enemy]")]:
        table.gm.browser.post(table.url + "enemies/", {"enemy": enemy, "nonce": "n"})
    assert len(table.gm.sees()["combatants"]) == 3


def test_an_npc_made_for_a_d12_encounter_starts_on_a_d12(set_table):
    table = set_table("duality", die=12)
    start = table.gm.soup("enemies/").find("a", string="Make a new one")["href"]
    table.gm.browser.post(start, {"name": "Moth"})
    assert Enemy.objects.get().parsed.die == 12
