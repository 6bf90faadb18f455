import pytest

from rules.registry import game_of, games
from rules.storage import plain


@pytest.mark.parametrize("ruleset", games())
def test_each_page_and_offered_step_works_in_every_ruleset(set_table, ruleset):
    table = set_table(ruleset)
    player = table.person("alder")
    player.join()
    table.add(plain(game_of(ruleset).npcs.examples()[0]))
    table.gm.step("start_fight")
    offers = player.ok("get", f"options/?actor={player.id}")["results"]
    player.ok("post", "steps/", next(offer["step"] for offer in offers if not offer["reason"]))
    for path in ("", "table/", "mend/", "join/", f"who/{player.id}/"):
        assert "The Ford" in player.page(path)
        assert "The Ford" in table.gm.page(path)
    assert 'class="die' in player.page()
