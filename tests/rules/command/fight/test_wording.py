"""The lines of the log."""

from rules.command.style_language import Rule
from tests.rules.command.fight.repertoire import BALM, LEECH, SCORCH, knowing, ruled


def test_a_user_is_not_named_as_its_own_target(stage):
    fight = stage(ash=knowing(LEECH), bea=knowing(BALM))
    fight.ash.cast(LEECH, fight.orc, dice=(1, 1))
    assert fight.lines()[0].text == "Ash uses Leech on Orc."
    fight.bea.cast(BALM, fight.ash, fight.bea, dice=(1, 1))
    assert fight.lines()[0].text == "Bea uses Balm on Ash too."


def test_damage_over_time_is_told_as_hp_lost_and_not_as_a_hit(stage):
    fight = stage(orc=knowing(SCORCH))
    fight.orc.cast(SCORCH, fight.ash, dice=(4, 4))
    fight.ash.end_turn()
    assert "Ash loses 3 HP to damage over time. Now at 21 HP." in fight.log()


def test_a_cost_in_hp_is_paid(stage):
    fight = stage(ash=ruled(Rule(pay="hp", cost=2)))
    fight.ash.strike(fight.orc, dice=(1, 1))
    assert "Ash pays 2 HP for Knack. Now at 28 HP." in fight.log()


def test_a_dodge_needs_no_line_about_damage(fight):
    fight.ash.dodge(fight.orc.strike(fight.ash, dice=(5, 1)), dice=(6, 1))
    assert fight.log() == "Ash tries to Dodge.\nAsh Dodges Orc's Strike: 6 against 5."
