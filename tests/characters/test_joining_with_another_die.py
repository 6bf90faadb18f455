"""A Duality NPC is converted to the encounter's die as it joins."""

import pytest

from characters import bestiary
from characters.models import Enemy
from combat.models import JoinedSheet
from rules.registry import game_of
from rules.storage import plain
from tests.characters.factories import EnemyFactory

NPCS = game_of("duality").npcs


@pytest.mark.parametrize("source", ["own", "cloned", "shared"])
def test_a_stored_d8_npc_joins_a_d12_encounter_as_the_ready_made_one_does(set_table, source):
    table = set_table("duality", die=12)
    ready_made = next(iter(bestiary.shipped("duality").values()))
    if source == "cloned":
        enemy = bestiary.clone(table.gm.user, ready_made)
    else:
        whose = {"owner": table.gm.user} if source == "own" else {"shared": True}
        enemy = EnemyFactory(ruleset="duality", **whose)
    for chosen in (enemy, ready_made):
        table.gm.browser.post(table.url + "enemies/", {"enemy": chosen.id, "nonce": chosen.id[:16]})
    assert len(table.gm.sees()["combatants"]) == 2
    first, second = JoinedSheet.objects.values_list("sheet", flat=True)
    assert first == second
    assert Enemy.objects.get().parsed.die == 8


def test_converting_does_not_let_an_illegal_npc_in(set_table):
    table = set_table("duality", die=12)
    sheet = plain(NPCS.examples()[0])
    sheet["focuses"][0]["base"] = 40
    enemy = EnemyFactory(owner=table.gm.user, ruleset="duality", data=sheet)
    answer = table.gm.browser.post(table.url + "enemies/", {"enemy": enemy.id, "nonce": "n"}, follow=True)
    assert "Base" in answer.text
    assert table.gm.sees()["combatants"] == []
