"""What the check says about a style."""

import pytest

from rules.command import style_language as lang
from rules.command.editions import V1_0, V1_2, V1_4
from rules.command.style_language import Feature, Resource, Rule, Style
from rules.command.styles.checks import check_style, check_stylish

STRIKE = lang.ActionIs(actions=("strike",))
RAID = lang.ActionIs(actions=("raid",))
SPEND = Rule(ifs=(lang.PropertyIs(),), pay="resource", cost_up_to=3, offered=True, scale="spent")
RAGE = Feature("resource", rules=(Rule(when="turn_start", do="gain", amount=1), SPEND), resource=Resource("Rage"))
OVERCHARGE = Feature("property", rules=(Rule(ifs=(lang.HpIs(),), do="add_property"),))


def found(*features, edition=V1_4, points=3):
    problems = check_style(Style("Test", features=features), edition, points, "style")
    return [(each.severity, each.path.removeprefix("style.features").lstrip(".")) for each in problems]


def one(kind, name="", **rule):
    return Feature(kind, name, (Rule(**rule),))


def test_a_style_may_leave_every_point_unspent_and_gets_a_hint():
    assert found() == [("hint", "")]


def test_a_fourth_feature_needs_a_refined_style():
    four = [one("support", roll=roll) for roll in ("dodge", "guard", "cover", "cooldown")]
    assert found(*four) == [("error", "")]
    assert found(*four, points=4) == []


def test_a_style_holds_twenty_rules():
    many = Feature(rules=(Rule(),) * 11)
    assert found(many, many) == [("error", "")]


def test_only_one_point_adds_properties():
    assert found(OVERCHARGE) == []
    assert found(OVERCHARGE, OVERCHARGE) == [("error", "1.kind")]
    assert found(Feature("support", rules=OVERCHARGE.rules)) == [("error", "0.rules.0.do")]


def test_a_property_is_added_only_on_some_condition():
    assert found(one("property", do="add_property")) == [("error", "0.rules.0.ifs")]


def test_early_editions_add_no_properties():
    assert found(OVERCHARGE, edition=V1_2) == [("error", "0.kind")]


def test_a_rule_names_only_its_editions_actions():
    counter = one("damage", ifs=(lang.ActionIs(actions=("counterattack",)),))
    assert found(counter, edition=V1_0) == []
    assert found(counter) == [("error", "0.rules.0.ifs.0.actions")]


def test_two_points_cannot_buy_one_effect():
    assert found(one("damage", ifs=(STRIKE,)), one("support", ifs=(STRIKE,))) == [("error", "1.rules.0")]


def test_bonuses_that_may_add_up_go_to_the_moderator():
    assert found(one("damage", ifs=(STRIKE,)), one("damage", ifs=(lang.HpIs(),))) == [("judgement", "1.rules.0")]


def test_bonuses_that_never_meet_are_separate_effects():
    assert found(one("damage", ifs=(STRIKE,)), one("damage", ifs=(RAID,))) == []
    assert found(one("damage", ifs=(lang.HpIs(),)), one("damage", ifs=(lang.HpIs(negated=True),))) == []


def test_a_three_is_for_the_moderator_and_an_eleven_is_past_the_cap():
    assert found(one("damage", amount=3)) == [("judgement", "0.rules.0.amount")]
    assert found(one("damage", amount=11)) == [("error", "0.rules.0.amount")]


def test_one_point_with_two_effects_goes_to_the_moderator():
    assert found(Feature("support", rules=(Rule(roll="dodge"), Rule(roll="guard")))) == [("judgement", "0.rules")]


def test_a_drawback_needs_no_point():
    reckless = Feature("damage", rules=(Rule(), Rule(when="incoming", roll="taken", amount=4)))
    assert found(reckless) == []


def test_a_rule_fits_its_features_kind():
    assert found(one("damage", when="turn_end", do="heal")) == [("error", "0.rules.0.do")]


def test_a_custom_condition_may_use_the_low_roll_and_not_the_high():
    assert found(one("positive", "Echo", when="acted", do="heal", scale="lr", cap=4)) == []
    assert found(one("positive", "Echo", when="acted", do="heal", scale="hr")) == [("error", "0.rules.0.scale")]
    assert found(one("positive", "Echo", ifs=(lang.DieIs(),))) == [("error", "0.rules.0.ifs.0.die")]


@pytest.mark.parametrize("name", ["", "STUN", "Regen+", "Damage over time", "quick"])
def test_a_custom_condition_needs_a_name_of_its_own(name):
    assert found(one("negative", name, do="penalty")) == [("error", "0.name")]


def test_only_a_command_applies_a_custom_condition():
    marked = one("negative", "Marked", do="penalty")
    mark = Rule(when="hit", ifs=(lang.OutcomeIs(),), do="apply", condition="Marked", to="other")
    assert found(marked, Feature("hinder", rules=(mark,))) == [("error", "1.rules.0.condition")]
    assert check_stylish([mark], Style(features=(marked,)), "stylish", V1_4) == []


@pytest.mark.parametrize(
    ("rule", "field"),
    [
        (Rule(when="incoming", do="penalty", roll="taken", offered=True), "offered"),
        (Rule(when="button", do="shield"), "limit"),
        (Rule(when="turn_end", do="reroll"), "do"),
        (Rule(when="turn_end", do="shield", to="other"), "to"),
        (Rule(when="turn_end", do="shield", scale="lr"), "scale"),
        (Rule(when="incoming", roll="dodge"), "roll"),
        (Rule(ifs=(lang.OutcomeIs(),)), "ifs.0"),
        (Rule(do="add_element", ifs=(lang.Doubles(),)), "ifs.0"),
        (Rule(ifs=(lang.StatIs(stats=()),)), "ifs.0.stats"),
        (Rule(ifs=(lang.HasCondition(condition="Sleepy"),)), "ifs.0.condition"),
        (Rule(pay="resource"), "pay"),
        (Rule(pay="condition"), "pay"),
        (Rule(pay="hp", cost=0), "cost"),
        (Rule(pay="hp", cost=3, cost_up_to=2), "cost_up_to"),
        (Rule(scale="spent"), "scale"),
        (Rule(do="remind"), "text"),
        (Rule(amount=0), "amount"),
    ],
)
def test_a_rule_that_cannot_run_is_an_error_at_its_field(rule, field):
    assert found(Feature("support", rules=(rule,))) == [("error", f"0.rules.0.{field}")]


def test_a_resource_starts_within_its_maximum():
    assert found(RAGE) == []
    assert found(Feature("resource", "", RAGE.rules, Resource("Rage", start=4))) == [("error", "0.resource.start")]


def test_a_second_source_needs_a_resource():
    assert found(one("generator", when="turn_end", do="gain")) == [("error", "0.rules.0.do")]


@pytest.mark.parametrize(
    ("rule", "severities"),
    [
        (Rule(), []),
        (Rule(amount=3), ["judgement"]),
        (Rule(amount=3, ifs=(lang.HasCondition(who="other"),)), []),
        (Rule(amount=1, scale="conditions", cap=4), []),
        (Rule(amount=1, scale="conditions", cap=5), ["judgement"]),
        (Rule(amount=1, scale="conditions"), ["judgement"]),
        (SPEND, []),
        (Rule(pay="resource", cost_up_to=3, scale="spent", amount=3), ["error"]),
        (Rule(when="turn_end", do="heal"), ["error"]),
    ],
)
def test_stylish_is_two_three_if_conditional_four_if_variable_and_six_if_paid(rule, severities):
    problems = check_stylish([rule], Style(features=(RAGE,)), "commands.0.properties.1", V1_4)
    assert [each.severity for each in problems] == severities
    assert all(each.path.startswith("commands.0.properties.1.rules.0.") for each in problems)


def test_a_bare_stylish_is_enough_when_the_style_spends_on_it():
    assert check_stylish([], Style(features=(RAGE,)), "stylish", V1_4) == []
    assert [each.severity for each in check_stylish([], Style(), "stylish", V1_4)] == ["hint"]


def test_regen_counts_as_healing_and_damage_over_time_as_damage():
    assert found(one("heal", when="acted", ifs=(STRIKE,), do="apply", condition="regen")) == []
    assert found(one("damage", when="hit", ifs=(RAID,), do="apply", condition="dot", to="other")) == []


def test_hurting_the_ally_who_was_attacked_gets_a_second_look():
    assert found(one("damage", when="ally_attacked", do="damage", to="other")) == [("hint", "0.rules.0.to")]
