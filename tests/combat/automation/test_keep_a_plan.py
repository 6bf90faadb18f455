import pytest

from tests.combat.automation.clockwork import heroes_pass, notices, played
from tests.combat.automation.plans import kept, plan, strike
from tests.combat.tables import foe


@pytest.mark.parametrize("hp", [1, 4, 30])
def test_two_attacks_begin_to_play_whatever_the_targets_secret_hp(table, clock, hp):
    inkblot = table.add(foe("Inkblot", hp=hp, reacts=False))
    plan(table.ash, strike(inkblot), {"do": "raid", "targets": [inkblot]})
    clock.wait()
    assert played(table, "planned")[:1] == [("Ash", "strike")]


def test_a_plan_does_not_give_away_the_seq_of_a_secret_step(table):
    heroes_pass(table)
    table.gm.step("post", text="Psst.", to=[table.bea.id])
    plan(table.ash, strike(table.orc))
    assert kept(table.ash)["plan"]["since"] == table.ash.sees()["seq"]


@pytest.fixture
def ash(table, clock):
    """Her plan has played."""
    plan(table.ash, strike(table.orc), {"do": "guard"}, text="  I *lunge*.\n")
    clock.wait()
    return table.ash


def returned(person):
    found = kept(person)["plan"]
    return [step["do"] for step in found["steps"]], found["text"]


@pytest.mark.parametrize("undos", [[{"post": True}], [{}, {}, {}]])
def test_an_undone_plan_comes_back_stopped_and_can_be_sent_again(table, ash, clock, undos):
    for undo in undos:
        table.gm.step("undo", **undo)
        clock.wait()
    assert returned(ash) == (["strike", "guard"], "  I *lunge*.\n")
    assert kept(ash)["stopped"] == "The GM has taken back what it played."
    assert notices(ash).count("has taken back") == 1
    assert len(played(table, "planned")) == 3
    ash.ok("put", f"combatants/{ash.id}/plan/", kept(ash)["plan"])
    clock.wait()
    assert len(played(table, "planned")) == 6
    assert "has taken back" not in notices(ash)


def test_an_undone_plan_costs_the_next_one_nothing(table, ash, clock):
    plan(ash, {"do": "raid", "targets": [table.imp]}, text="Again!")
    table.gm.step("undo", post=True)
    clock.wait()
    assert returned(ash) == (["strike", "guard", "raid"], "  I *lunge*.\n\n\nAgain!")
    assert "planned since" in kept(ash)["stopped"]


def test_a_plan_that_is_played_again_at_another_target_does_not_come_back(table, ash, clock):
    slip = next(step for step in table.gm.log() if step["do"] == "strike")
    table.gm.ok("post", "retarget/", {"seq": slip["seq"], "targets": [table.imp]})
    clock.wait()
    assert ash.send("get", f"combatants/{ash.id}/plan/").status_code == 404


@pytest.mark.parametrize("undos", [[{"post": True}], [{}, {}, {}]])
def test_a_redo_takes_the_plan_that_was_handed_back(table, ash, clock, undos):
    for undo in undos:
        table.gm.step("undo", **undo)
    clock.wait()
    for _ in undos:
        table.gm.step("redo")
    clock.wait()
    assert ash.send("get", f"combatants/{ash.id}/plan/").status_code == 404
    assert "has stopped" not in notices(ash)


def test_a_redo_leaves_what_was_planned_since(table, ash, clock):
    plan(ash, {"do": "raid", "targets": [table.imp]}, text="Again!")
    table.gm.step("undo", post=True)
    table.gm.step("redo")
    clock.wait()
    assert returned(ash) == (["raid"], "Again!") and "put back" in kept(ash)["stopped"]


def test_between_fights_only_someone_with_a_plan_is_led_to_that_page(table, clock):
    heroes_pass(table)
    plan(table.ash, strike(table.orc), text="I lunge.")
    assert "Plan a turn" in table.bea.page()
    table.gm.step("end_fight")
    clock.wait()
    assert "Plan a turn" not in table.bea.page()
    assert "I lunge." in table.ash.browser.get(table.ash.soup().find("a", string="Plan a turn")["href"]).text
