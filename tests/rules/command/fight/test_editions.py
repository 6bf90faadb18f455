"""Where the editions differ in a fight."""

import pytest

from tests.rules.command.fight.repertoire import CURSE, SCORCH, knowing


def test_raid_began_as_a_strength_action(stage):
    fight = stage("1.0")
    fight.ash.raid(fight.orc, dice=(5, 3))
    assert fight.ash.option("Strike").reason == "STR has been used this turn."
    with fight.refuses("has no Breach"):
        fight.bea.breach(fight.orc, dice=(1, 1))


@pytest.mark.parametrize(("face", "hp"), [(5, 30), (6, 24)])
def test_a_counterattack_must_beat_the_amount_and_not_just_the_hp_lost(stage, face, hp):
    fight = stage("1.0")
    fight.ash.raise_guard(3)
    attack = fight.orc.strike(fight.ash, dice=(5, 1))
    fight.orc.end_turn()
    fight.ash.settle()
    fight.ash.counterattack(attack, dice=(face, 1))
    fight.orc.settle()
    assert fight.orc.hp == hp


def test_neither_a_raid_nor_a_harmless_blow_can_be_counterattacked(stage):
    fight = stage("1.0")
    fight.ash.raise_guard(3)
    absorbed, raid = fight.orc.strike(fight.ash, dice=(3, 1)), fight.imp.raid(fight.ash, dice=(3, 3))
    fight.ash.settle()
    with fight.refuses("cost HP"):
        fight.ash.counterattack(absorbed, dice=(9, 9))
    with fight.refuses("Raid"):
        fight.ash.counterattack(raid, dice=(9, 9))


@pytest.mark.parametrize("edition", ["1.1", "1.2"])
def test_the_early_breach_wears_guard_down_and_then_hits(stage, edition):
    fight = stage(edition)
    fight.orc.raise_guard(8)
    fight.ash.breach(fight.orc, dice=(9, 5))
    fight.orc.settle()
    assert fight.orc.hp == 28


@pytest.mark.parametrize(("edition", "offered"), [("1.0", 1), ("1.1", 0), ("1.2", 0), ("1.3", 2), ("1.4", 2)])
def test_whether_a_raid_and_a_harmless_attack_can_be_covered(stage, edition, offered):
    fight = stage(edition, orc=knowing(CURSE))
    fight.orc.raid(fight.ash, dice=(1, 1))
    fight.orc.cast(CURSE, fight.ash, dice=(1, 1))
    assert [option.label for option in fight.bea.options()].count("Cover Ash") == offered


@pytest.mark.parametrize(("edition", "hp", "has"), [("1.2", 21, {"dot"}), ("1.3", 25, set())])
def test_guard_came_to_strip_an_attack(stage, edition, hp, has):
    fight = stage(edition, orc=knowing(SCORCH), ash={"weak": ("fire",)})
    fight.ash.raise_guard(1)
    fight.orc.cast(SCORCH, fight.ash, dice=(4, 4))
    fight.ash.settle()
    assert (fight.ash.hp, fight.ash.has) == (hp, has)


@pytest.mark.parametrize(("edition", "own"), [("1.3", {"Esuna"}), ("1.4", {"Remedy", "Phoenix Down"})])
def test_each_edition_has_its_own_provisions(stage, edition, own):
    assert {option.label for option in stage(edition).ash.options()} & {"Esuna", "Remedy", "Phoenix Down"} == own
