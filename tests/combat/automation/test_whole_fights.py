"""The shipped sheets, played by plans, away mode and batches together, with seeded dice."""

import random

import pytest

from rules.registry import game_of
from rules.storage import plain
from tests.combat.automation.batches import as_drawn, send
from tests.combat.automation.clockwork import give_orders, go_away, played

ODD = ["", "\0", "{}", "[]", '{"do": "undo"}', '{"do": "strike", "targets": ["nobody"]}', "9" * 40, "x y", "-1"]


@pytest.mark.parametrize("ruleset", ["command-1.0", "command-1.4", "aimhack"])
@pytest.mark.parametrize("seed", range(2))
def test_no_automatic_turn_fells_a_hero_and_no_screen_breaks(set_table, clock, monkeypatch, ruleset, seed):
    table, game, pick = set_table(ruleset), game_of(ruleset), random.Random(seed)
    monkeypatch.setattr("secrets.randbelow", pick.randrange)
    away, planner = table.person("alder"), table.person("birch")
    for person in (away, planner):
        person.join(plain(pick.choice(game.books.examples())))
    for sheet in pick.sample(list(game.npcs.examples()), 2):
        table.add(plain(sheet), count=2)
    give_orders(away, *away.ok("get", f"combatants/{away.id}/orders/")["sensible"])
    go_away(away)
    table.gm.step("start_fight")
    for _ in range(5):
        if planner.id in table.gm.sees()["waiting_on"]:
            steps = planner.ok("get", "batch/")["turns"][0]["steps"]
            steps = [{name: value for name, value in step.items() if name != "spread"} for step in steps]
            planner.ok("put", f"combatants/{planner.id}/plan/", {"steps": steps})
            planner.page(f"who/{planner.id}/plan/")
        standing = [person for person in (away, planner) if not table.gm.combatant(person.id)["down"]]
        clock.wait()
        assert not any(table.gm.combatant(person.id)["down"] for person in standing)
        for person in (away, planner):
            if person.id in table.gm.sees()["waiting_on"]:
                person.step("end_turn")
        if (form := as_drawn(table.gm))["squad"]:
            assert send(table, form).status_code == 302
    assert played(table, "away") and played(table, "planned")


@pytest.mark.parametrize("odd", ODD)
def test_odd_forms_are_answered_and_never_crash(table, odd):
    ash = table.ash.id
    forms = {
        f"who/{ash}/orders/": [{"step": odd}, {"remove": odd}, {"raise": odd}],
        f"who/{ash}/plan/": [
            {"step": odd},
            {"planned": odd},
            {"planned": odd, "do": "save"},
            {"accept": odd, "do": "save"},
        ],
        "batch/": [{"squad": odd}, {"squad": f"{ash} {odd}", f"{ash}.0.step": odd}, {"squad": ash, "since": odd}],
        "deadline/": [{"hours": odd}, {"hours": "24", "skip": odd}],
    }
    for path, each in forms.items():
        for form in each:
            assert table.gm.browser.post(table.url + path, form).status_code in (200, 302, 400)
