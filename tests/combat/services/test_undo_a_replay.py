"""A step that is played again with the same dice is still what it was: planned, or automatic."""

from tests.combat.automation.clockwork import Clock
from tests.combat.tables import text_of


def retarget(table, target):
    strike = [step for step in table.gm.log() if step["do"] == "strike"][-1]
    return table.gm.ok("post", "retarget/", {"seq": strike["seq"], "targets": [target]})


def test_a_plan_that_was_retargeted_and_then_undone_comes_back(table, monkeypatch):
    clock, path = Clock(monkeypatch), f"combatants/{table.ash.id}/plan/"
    table.ash.ok("put", path, {"steps": [{"do": "strike", "targets": [table.orc]}], "text": "Planned words"})
    clock.wait()
    retarget(table, table.orc)
    retarget(table, table.imp)
    assert "planned, same dice" in [text_of(chip) for chip in table.bea.soup().select("#log .chip")]
    table.gm.step("undo", post=True)
    kept = table.ash.ok("get", path)
    plan = kept["plan"]
    assert [(step["do"], step["targets"]) for step in plan["steps"]] == [("strike", [table.imp])]
    assert plan["text"] == "Planned words" and kept["stopped"]
    assert "Planned words" not in table.ash.soup().select_one("#prose").text
