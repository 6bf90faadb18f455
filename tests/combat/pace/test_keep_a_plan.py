import pytest

from tests.combat.pace.clockwork import heroes_pass, played
from tests.combat.pace.test_plan_a_turn import kept, plan, strike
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
