"""Commands: their dice, their targets and their cooldown."""

import pytest

from rules.command.commands import Empowering, Essential, Hindering
from tests.rules.command.fight.repertoire import (
    BITE,
    BLINK,
    CRUSH,
    CURSE,
    DAZE,
    DOOM,
    FAMILIAR,
    FOCUS,
    HARM,
    HEAL,
    LEECH,
    MANY,
    THORNS,
    TWO_FACES,
    command,
    knowing,
)


def test_the_first_property_takes_the_high_roll(stage):
    fight = stage(orc=knowing(CURSE), imp=knowing(DAZE))
    fight.orc.cast(CURSE, fight.ash, dice=(3, 4))
    fight.imp.cast(DAZE, fight.ash, dice=(4, 3))
    fight.ash.settle()
    assert (fight.ash.hp, fight.ash.has) == (27, {"slow", "stun"})


def test_after_an_essential_raid_nothing_takes_the_high_roll(stage):
    fight = stage(orc=knowing(command("Trip", "str", Essential("raid"), Hindering("slow"), HARM)))
    fight.orc.cast("Trip", fight.ash, dice=(9, 3))
    fight.ash.settle()
    assert (fight.ash.hp, fight.ash.has) == (25, set())


def test_help_goes_to_the_ally_named_or_else_to_the_user(stage):
    fight = stage(ash=knowing(LEECH), bea=knowing(LEECH))
    fight.ash.set(hp=10)
    fight.ash.cast(LEECH, fight.orc, dice=(7, 3))
    fight.bea.cast(LEECH, fight.orc, fight.ash, dice=(7, 4))
    assert fight.ash.hp == 17


def test_one_overcharged_widens_one_group(stage):
    fight = stage(
        ash=knowing(command("Tide", "mag", HARM, HEAL, MANY), command("Flood", "mag", HARM, HEAL, MANY, MANY))
    )
    everyone = (fight.orc, fight.imp, fight.ash, fight.bea)
    with fight.refuses("not both"):
        fight.ash.cast("Tide", *everyone, dice=(1, 1))
    fight.ash.cast("Flood", *everyone, dice=(1, 1))
    assert len(fight.attacks()) == 2


def test_empowering_lands_before_the_dice_are_rolled(stage):
    fight = stage(ash=knowing(command("Surge", "str", HARM, Empowering("combo"), Empowering(roll="damage"))))
    fight.ash.cast("Surge", fight.orc, dice=(12, 1))
    assert fight.orc.card().incoming[0].amount == 14


def test_a_penalty_is_inflicted_and_timed_like_a_condition(stage):
    fight = stage(orc=knowing(FOCUS), duration=2)
    fight.orc.cast(FOCUS, fight.ash, dice=(4, 4))
    fight.ash.end_turn()
    fight.ash.dodge(fight.imp.strike(fight.ash, dice=(4, 1)), dice=(6, 1))
    assert "6 HR − 2 penalty = 4" in fight.log()
    fight.ash.end_turn()
    assert not fight.ash.has


def test_an_essential_dodge_is_a_reaction_on_its_own_stat(stage):
    fight = stage(ash=knowing(BLINK))
    fight.ash.cast(BLINK, attack=fight.orc.strike(fight.ash, dice=(4, 1)), dice=(5, 2))
    fight.ash.raid(fight.orc, dice=(1, 1))
    assert (fight.ash.hp, fight.ash.incoming) == (30, [])


def test_an_overcharged_guard_is_raised_for_the_allies_named(stage):
    wall = command("Wall", "def", Essential("guard"), Empowering("recoil"), MANY)
    fight = stage(ash=knowing(wall))
    fight.ash.cast(wall, fight.bea, dice=(6, 3))
    fight.orc.strike(fight.bea, dice=(7, 1))
    fight.bea.settle()
    assert (fight.bea.hp, fight.orc.hp) == (29, 27)


def test_a_guard_beside_help_for_one_ally_is_its_users_own(stage):
    fight = stage(ash=knowing(THORNS))
    fight.ash.cast(THORNS, fight.bea, dice=(6, 3))
    fight.ash.end_turn()
    assert (fight.ash.member.guard, fight.bea.member.guard, fight.bea.has) == (6, 0, {"recoil"})


def test_the_cooldown_die_is_rolled_only_if_something_could_come_back(stage):
    fight = stage(ash=knowing(CRUSH, DOOM))
    fight.ash.cool(DOOM)
    fight.ash.cast(CRUSH, fight.orc, dice=(1, 1))
    fight.ash.end_turn()
    fight.ash.end_turn(dice=(3,))
    fight.ash.end_turn()
    assert fight.ash.cooling == ["Doom"]


@pytest.mark.parametrize(
    ("face", "prefer", "back"), [(5, [], "Two Faces"), (5, ["crush"], "Crush"), (4, ["Two Faces"], "Crush")]
)
def test_the_preferred_command_comes_back_or_else_the_costliest(stage, face, prefer, back):
    fight = stage(ash=knowing(CRUSH, TWO_FACES))
    fight.ash.cool(CRUSH, TWO_FACES)
    fight.ash.end_turn(prefer=prefer, dice=(face,))
    assert [each.name for each in fight.ash.card().commands if each.ready] == [back]


def test_chant_rolls_two_dice_and_silence_none(stage):
    fight = stage(ash=knowing(CRUSH))
    fight.ash.cool(CRUSH)
    fight.ash.give("chant")
    fight.ash.give("silence", turns=1)
    fight.ash.end_turn()
    fight.ash.end_turn(dice=(1, 3))
    assert not fight.ash.cooling


def test_a_charged_command_is_used_at_once_and_not_charged_again(stage):
    fight = stage(ash=knowing(CRUSH))
    fight.ash.cool(CRUSH)
    fight.ash.charge(dice=(3, 1))
    fight.ash.cast(CRUSH, fight.orc, dice=(1, 1))
    fight.ash.use("ether", dice=(6, 6))
    assert fight.ash.cooling == ["Crush"]


def test_a_command_cannot_charge_itself(stage):
    fight = stage(ash=knowing(command("Loop", "mag", Essential("charge"), HEAL)))
    fight.ash.cast("Loop", dice=(9, 9))
    assert fight.ash.cooling == ["Loop"]


def test_quickening_works_in_the_turn_that_casts_it(stage):
    fight = stage(ash=knowing(FAMILIAR))
    fight.ash.cast(FAMILIAR)
    fight.ash.strike(fight.orc, dice=(1, 1))
    assert fight.ash.raid(fight.orc, dice=(1, 1))


def test_a_temporary_command_goes_with_its_cooldown(stage):
    fight = stage(ash=knowing(FAMILIAR))
    fight.ash.cast(FAMILIAR)
    fight.ash.end_turn()
    fight.ash.cast(BITE, fight.orc, dice=(1, 1))
    for _ in range(3):
        fight.ash.end_turn(dice=(1,))
    assert fight.ash.cooling == ["Familiar"]
    with fight.refuses("not in the deck"):
        fight.ash.cast(BITE, fight.orc, dice=(1, 1))


def test_a_versatile_commands_modes_share_one_cooldown(stage):
    fight = stage(ash=knowing(TWO_FACES, CRUSH))
    fight.ash.set(hp=10)
    with fight.refuses("not Versatile"):
        fight.ash.cast(CRUSH, fight.orc, mode=2, dice=(1, 1))
    fight.ash.cast(TWO_FACES, mode=2, dice=(5, 1))
    assert (fight.ash.hp, fight.ash.option("Two Faces").reason) == (19, "Two Faces is on cooldown.")
