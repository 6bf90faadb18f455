"""How rules read."""

import pytest

from rules.command import style_language as lang
from rules.command.editions import V1_4
from rules.command.style_language import Rule, Style
from rules.command.styles.examples.conditions import THE_BELL_ANSWERS
from rules.command.styles.examples.resources import SUN_AND_MOON_KATA, WICK_AND_WAX
from rules.command.styles.outline import style_entries
from rules.command.styles.wording import word_feature, word_rule, word_stylish


@pytest.mark.parametrize(
    ("rule", "sentence"),
    [
        (Rule(roll="cover"), "I get +2 to Cover."),
        (Rule(pay="hp", cost=3, limit="fight", offered=True), "Once a fight, I may pay 3 HP to get +2 to damage."),
        (
            Rule(when="acted", ifs=(lang.ActionIs(actions=("command",)), lang.ElementIs()), do="gain", amount=1),
            "After I use a Fire command, I gain 1 Ember.",
        ),
        (
            Rule(when="ally_attacked", ifs=(lang.OutcomeIs(), lang.HpIs(who="other")), do="shield", to="other"),
            "When an attack hurts another ally, if that ally is at half HP or less, "
            "that ally gets a shield against 2 damage.",
        ),
        (
            Rule(when="button", pay="resource", cost=3, do="damage", to="enemies", having="dot", amount=4),
            "On my turn, I may spend 3 Embers so that every enemy with Damage over time takes 4 damage.",
        ),
        (
            Rule(when="acted", ifs=(lang.ActionIs(actions=("guard",)),), roll="dodge", to="other_allies"),
            "After I use a Guard, everyone else on my side gets +2 to Dodge, for as long as a condition lasts.",
        ),
        (
            Rule(ifs=(lang.ActionIs(negated=True), lang.ResourceIs(number=2)), amount=1, scale="held", cap=3),
            "If it is not a Strike and I have at least 2 Embers, I get +1 to damage for each Ember I hold, up to 3.",
        ),
    ],
)
def test_a_rule_is_a_plain_sentence(rule, sentence):
    assert word_rule(rule, WICK_AND_WAX.style, V1_4) == sentence


def test_a_custom_condition_speaks_to_its_bearer():
    style = THE_BELL_ANSWERS.style
    assert (
        word_rule(style.features[0].rules[0], style, V1_4, "condition")
        == "If the target is not me, you get −2 to damage."
    )


def test_a_stylish_rule_speaks_of_its_command():
    rule = Rule(when="hit", ifs=(lang.OutcomeIs(),), do="heal")
    assert word_stylish([rule], Style(), V1_4) == "When this command hurts the target, I recover 2 HP."


def test_a_stance_goes_by_its_name():
    style = SUN_AND_MOON_KATA.style
    assert word_feature(style.features[2], style, V1_4) == "If my Stance is Moon, I get +2 to Guard."


def test_the_outline_has_the_prose_and_then_each_feature():
    entries = style_entries(WICK_AND_WAX.style, V1_4, "style")
    assert [entry.name for entry in entries] == ["Wick and Wax", "Embers", "Trim the Wick", "Hot Wax"]
    assert entries[0].flavour == WICK_AND_WAX.style.flavour
    assert (entries[2].path, entries[2].effect) == ("style.features.1", "After I use a Charge, I gain 1 Ember.")
