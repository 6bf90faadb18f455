"""Rules that a move rules out are never tried, so one that another rule lets in must still be found."""

from rules.command.style_language import ElementIs, Rule
from tests.rules.command.fight.repertoire import ruled

KINDLE = Rule(do="add_element", element="fire")
BLAZE = Rule(ifs=(ElementIs(elements=("fire",)),), do="unavoidable")


def test_a_rule_for_fire_passes_a_plain_strike_by(stage):
    fight = stage(ash=ruled(BLAZE))
    fight.ash.strike(fight.orc, dice=(1, 1))
    assert fight.state.combatants["orc"].incoming[0].dodgeable


def test_a_rule_for_fire_follows_one_that_adds_it_before_the_dice(stage):
    fight = stage(ash=ruled(KINDLE, BLAZE))
    fight.ash.strike(fight.orc, dice=(1, 1))
    assert not fight.state.combatants["orc"].incoming[0].dodgeable
