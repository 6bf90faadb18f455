"""What fits in a turn, and in which order."""

from rules.command.commands import Empowering
from tests.rules.command.fight.repertoire import CRUSH, SCORCH, TREMOR, TWO_FACES, command, knowing


def test_an_attack_waits_for_its_targets_turn(fight):
    fight.orc.strike(fight.ash, dice=(2, 8))
    assert fight.ash.hp == 30
    fight.ash.settle()
    assert fight.ash.hp == 22


def test_nothing_but_a_reaction_comes_before_settling(fight):
    fight.orc.strike(fight.ash, dice=(4, 1))
    with fight.refuses("Settle"):
        fight.ash.guard(dice=(4, 4))
    with fight.refuses("Settle"):
        fight.ash.use("potion", dice=(4, 4))


def test_ending_the_turn_settles(fight):
    fight.orc.strike(fight.ash, dice=(4, 1))
    fight.ash.end_turn()
    assert fight.ash.hp == 26


def test_an_attack_that_comes_mid_turn_is_neither_dodged_nor_settled_in_it(fight):
    fight.ash.charge(dice=(1, 1))
    attack = fight.orc.strike(fight.ash, dice=(4, 1))
    with fight.refuses("Dodge comes before"):
        fight.ash.dodge(attack, dice=(9, 9))
    fight.ash.end_turn()
    assert (fight.ash.hp, len(fight.ash.incoming)) == (30, 1)


def test_dodging_everything_leaves_nothing_to_settle(fight):
    fight.ash.dodge(fight.orc.strike(fight.ash, dice=(4, 1)), dice=(5, 1))
    fight.ash.strike(fight.orc, dice=(3, 1))
    with fight.refuses("No actions are left"):
        fight.ash.guard(dice=(1, 1))


def test_a_command_uses_up_its_stat_and_the_turns_one_command(stage):
    fight = stage(ash=knowing(CRUSH, SCORCH))
    fight.ash.cast(CRUSH, fight.orc, dice=(1, 1))
    with fight.refuses("STR has been used"):
        fight.ash.breach(dice=(1, 1))
    with fight.refuses("A command has been used"):
        fight.ash.cast(SCORCH, fight.orc, dice=(1, 1))


def test_a_command_that_rolls_nothing_has_no_stat(stage):
    fight = stage(ash=knowing(command("Pose", "str", Empowering("regen"))))
    fight.ash.give("stun")
    fight.ash.cast("Pose")
    fight.ash.strike(fight.orc, dice=(8, 1))
    assert "regen" in fight.ash.has


def test_a_boss_keeps_the_rules_within_each_pair(stage):
    fight = stage(orc=knowing(CRUSH, TREMOR, actions=3))
    fight.orc.cast(CRUSH, fight.ash, dice=(1, 1))
    with fight.refuses("has just been used"):
        fight.orc.strike(fight.ash, dice=(1, 1))
    fight.orc.guard(dice=(1, 1))
    fight.orc.cast(TREMOR, fight.ash, dice=(1, 1))
    with fight.refuses("No actions"):
        fight.orc.raid(fight.ash, dice=(1, 1))


def test_quickenings_action_joins_the_last_pair(stage):
    fight = stage(orc=knowing(CRUSH, SCORCH, actions=1))
    fight.orc.give("quick")
    fight.orc.cast(CRUSH, fight.ash, dice=(1, 1))
    with fight.refuses("basic"):
        fight.orc.cast(SCORCH, fight.ash, dice=(1, 1))
    with fight.refuses("STR"):
        fight.orc.strike(fight.ash, dice=(1, 1))
    assert fight.orc.raid(fight.ash, dice=(1, 1))


def test_the_other_side_waits(stage):
    fight = stage(order="sides")
    with fight.refuses("not Orc's turn"):
        fight.orc.strike(fight.ash, dice=(1, 1))
    fight.bea.end_turn()
    fight.ash.end_turn()
    assert fight.waiting == ["Orc", "Imp"]


def test_falling_in_your_own_turn_ends_it_for_the_round(stage):
    fight = stage(order="sides", orc={"hp": 3})
    fight.ash.strike(fight.orc, dice=(5, 1))
    fight.ash.end_turn()
    fight.bea.end_turn()
    fight.orc.settle()
    fight.imp.use("potion", fight.orc, dice=(3, 3))
    assert (fight.orc.hp, fight.waiting) == (3, ["Imp"])


def test_a_potion_gives_a_fallen_teammate_this_rounds_turn(stage):
    fight = stage(order="sides")
    fight.ash.set(hp=0)
    fight.bea.use("potion", fight.ash, dice=(3, 3))
    assert fight.waiting == ["Ash", "Bea"]


def test_the_turn_ends_with_regen_then_damage_over_time(fight):
    fight.ash.set(hp=2)
    fight.ash.give("dot", "regen")
    fight.ash.end_turn()
    assert fight.ash.hp == 2


def test_names_work_however_they_are_typed(stage):
    fight = stage(ash=knowing(TWO_FACES))
    fight.ash.cast("TWO_FACES", fight.orc, dice=(1, 1))
    fight.ash.use("Hi Potion", dice=(1, 1))
    assert (fight.ash.cooling, fight.ash.ip) == (["Two Faces"], 8)


def test_settling_nothing_does_not_begin_the_turn(fight):
    fight.ash.settle()
    assert fight.log() == "Ash has nothing to settle."
    fight.orc.strike(fight.ash, dice=(5, 1))
    fight.ash.settle()
    assert fight.ash.hp == 25
