"""The words of the style language that the ready-made styles leave out."""

import pytest

from rules.command.commands import Hindering, Stylish
from rules.command.style_language import Feature, HasCondition, OutcomeIs, Resource, Rule, Style
from tests.rules.command.fight.repertoire import CRUSH, HARM, LEECH, LONG, TREMOR, TWO_FACES, command, knowing, ruled
from tests.rules.command.fight.table import PLAYER

MANA = Resource("Mana", start=3, maximum=5)


def test_a_cost_never_takes_the_last_hp(stage):
    fight = stage(ash=ruled(Rule(pay="hp", cost=1, cost_up_to=9, scale="spent", amount=1), hp=4))
    fight.ash.strike(fight.orc, dice=(1, 1))
    assert (fight.ash.hp, fight.orc.card().incoming[0].amount) == (1, 4)


def test_a_rule_that_would_do_nothing_costs_nothing(stage):
    fight = stage(ash=ruled(Rule(pay="resource"), resource=MANA))
    fight.ash.guard(dice=(1, 1))
    assert fight.ash.resource == 3


def test_a_limit_for_the_fight_returns_with_the_next(stage):
    fight = stage(ash=ruled(Rule("Zap", "button", limit="fight", do="damage", to="enemies")))
    fight.ash.press("zap")
    fight.ash.end_turn()
    assert fight.ash.option("Zap").reason == "Once a fight."
    fight.step("end_fight")
    fight.step("start_fight")
    fight.ash.press("Zap")
    assert (fight.orc.hp, fight.imp.hp) == (26, 26)


def test_damage_from_a_rule_sets_off_nothing(stage):
    spite = Rule(when="attacked", do="damage", to="other")
    fight = stage(ash=ruled(spite), orc=ruled(spite))
    fight.orc.give("mine")
    fight.orc.strike(fight.ash, dice=(1, 1))
    fight.ash.settle()
    assert (fight.ash.hp, fight.orc.hp) == (29, 28)


def test_a_bonus_counts_only_for_the_targets_that_pass(stage):
    fight = stage(ash=ruled(Rule(ifs=(HasCondition(who="other", condition="slow"),), amount=3), commands=(TREMOR,)))
    fight.imp.give("slow")
    fight.ash.cast(TREMOR, fight.orc, fight.imp, dice=(1, 1))
    assert [one.card().incoming[0].amount for one in (fight.orc, fight.imp)] == [3, 6]


def test_a_rules_harm_spares_the_user_of_a_command_that_also_heals(stage):
    fight = stage(ash=ruled(Rule(when="acted", do="damage", to="other", scale="lr"), commands=(LEECH,)))
    fight.ash.cast(LEECH, fight.orc, dice=(5, 3))
    assert (fight.ash.hp, fight.orc.hp) == (30, 27)


def test_the_page_warns_before_the_cap_swallows_a_paid_bonus(stage):
    rule = Rule("Burst", pay="resource", cost_up_to=3, offered=True, scale="spent")
    fight = stage(ash=ruled(rule, resource=MANA, commands=(TWO_FACES,)))
    spending = next(field for field in fight.ash.option("Two Faces").fields if field.label == "Burst")
    assert [choice.hint for choice in spending.choices] == [
        "",
        "",
        "",
        "The +10 cap would swallow 2 of the +6 from Burst.",
    ]
    fight.ash.cast(TWO_FACES, fight.orc, use=[spending.choices[-1].value], dice=(1, 1))
    assert "1 HR + 6 + 6 Burst − 2 over the +10 cap = 11" in fight.log()


@pytest.mark.parametrize(
    ("use", "why"), [("Burst=5", "cannot pay"), ("Burst=9", "costs 1 to 5"), ("Bust", "offers no")]
)
def test_spending_that_cannot_be_is_refused(stage, use, why):
    fight = stage(ash=ruled(Rule("Burst", pay="resource", cost_up_to=5, offered=True), resource=MANA))
    with fight.refuses(why):
        fight.ash.strike(fight.orc, use=[use], dice=(1, 1))


def test_a_style_adds_one_property_a_turn(stage):
    fight = stage(ash=ruled(Rule(do="add_property", property="damaging"), commands=(CRUSH, TREMOR)))
    fight.ash.give("combo")
    fight.ash.cast(CRUSH, fight.orc, dice=(1, 1))
    fight.ash.cast(TREMOR, fight.orc, dice=(1, 1))
    assert [each.amount for each in fight.orc.card().incoming] == [7, 3]


def test_a_stylish_rule_runs_for_its_own_command_and_lingers_with_it(stage):
    stylish = Stylish(
        (Rule(when="hit", do="apply", condition="slow", to="other"), Rule(when="hit", do="heal", scale="half_damage"))
    )
    fight = stage(ash=knowing(command("Fang", "mag", HARM, LONG, stylish)), orc={"reacts": False})
    fight.ash.set(hp=10)
    fight.ash.strike(fight.orc, dice=(8, 1))
    fight.ash.cast("Fang", fight.orc, dice=(7, 1))
    assert (fight.ash.hp, fight.orc.conditions["slow"].turns) == (13, 3)


def test_opening_rules_run_before_the_turn_is_judged(stage):
    rules = (
        Rule(when="turn_start", do="gain"),
        Rule("Nova", "button", pay="resource", cost=5, do="damage", to="chosen_enemy"),
    )
    fight = stage(ash=ruled(*rules, resource=MANA))
    assert [option.label for option in fight.ash.options()] == ["Begin turn", "End turn"]
    fight.ash.press("Nova", enemy="imp")
    assert (fight.ash.resource, fight.imp.hp) == (0, 28)


def test_the_fights_start_comes_for_a_latecomer_too(fight):
    fight.add("cal", "Heroes", ruled(Rule(when="fight_start", do="bonus", roll="dodge", to="other_allies")))
    assert (fight.ash.has, fight.cal.has, fight.orc.has) == ({"dodge+2"}, set(), set())


def test_a_rule_can_answer_an_attack_on_an_ally(stage):
    fight = stage(bea=ruled(Rule(when="ally_attacked", ifs=(OutcomeIs(outcome="damaged"),), do="heal", to="other")))
    fight.orc.strike(fight.ash, dice=(5, 1))
    fight.ash.settle()
    assert fight.ash.hp == 27


def test_the_felled_still_answer_the_blow(stage):
    fight = stage(
        ash=ruled(Rule(when="attacked", ifs=(OutcomeIs(outcome="knocked_out"),), do="damage", to="enemies"), hp=1)
    )
    fight.orc.strike(fight.ash, dice=(5, 1))
    fight.ash.settle()
    assert (fight.orc.hp, fight.imp.hp) == (28, 28)


def test_a_rule_is_offered_with_end_turn(stage):
    fight = stage(ash=ruled(Rule("Rest", "turn_end", pay="resource", offered=True, do="heal"), resource=MANA))
    fight.ash.set(hp=10)
    fight.ash.end_turn()
    assert [field.extra for field in fight.ash.option("End turn").fields] == [True]
    fight.ash.end_turn(use=["Rest"])
    assert (fight.ash.hp, fight.ash.resource) == (12, 2)


def test_a_custom_condition_feeds_its_owners_resource(stage):
    leech = Feature("negative", "Tithe", (Rule(when="acted", do="gain", amount=1),))
    fight = stage(ash={"style": Style("Tax", features=(Feature("resource", "Mana", resource=MANA), leech))})
    fight.orc.give("Tithe")
    fight.orc.guard(dice=(1, 1))
    assert fight.ash.resource == 4


def test_an_npcs_resource_and_reminders_are_the_gms(stage):
    rules = Rule(when="acted", do="gain"), Rule(when="acted", do="remind", text="It flees at dawn.")
    fight = stage(orc=ruled(*rules, resource=MANA))
    fight.orc.guard(dice=(1, 1))
    seen = fight.log(PLAYER) + repr(fight.orc.card(PLAYER))
    assert "Mana" in fight.log() and "Mana" not in seen and "dawn" not in seen


def test_the_page_warns_of_bonuses_that_pass_the_cap_only_together(stage):
    rules = (Rule(name, pay="hp", offered=True, amount=4) for name in ("Blood", "Sweat"))
    fight = stage(ash=ruled(*rules, commands=(TWO_FACES,)))
    assert fight.ash.option("Two Faces").detail.endswith("swallow 4 of the +8 from Blood and Sweat.")
    assert "swallow" not in fight.ash.option("Strike").detail


def test_a_latecomer_joins_before_its_opening_rules_run(fight):
    fight.add("cal", "heroes", ruled(Rule(when="fight_start", do="shield")))
    assert fight.log() == "Cal joins the heroes.\nCal is shielded for 2 (Knack)."


def test_a_step_is_not_refused_once_the_turns_start_has_rolled(stage):
    fight = stage(ash=ruled(Rule(when="turn_start", do="damage", to="enemies")), orc={"hp": 2})
    fight.orc.use("phoenix-down")
    fight.ash.strike(fight.bea, dice=(3, 1))
    assert "the step was not taken. Strike cannot be aimed at an ally." in fight.log(PLAYER)
    assert (fight.orc.hp, fight.ash.turn.actions) == (2, [])


@pytest.mark.parametrize(("boon", "curse"), [("Tide+", "Tide-"), ("☀", "☾")])
def test_custom_conditions_that_differ_only_in_signs_are_not_mixed_up(stage, boon, curse):
    style = Style("Tides", features=(Feature("positive", boon), Feature("negative", curse)))
    fight = stage(ash=knowing(command("Ebb", "mag", Hindering(curse)), style=style))
    fight.ash.cast("Ebb", fight.orc, dice=(5, 5))
    fight.orc.settle()
    assert fight.orc.has == {curse}


def test_a_button_named_by_a_symbol_is_pressed_alone(stage):
    fight = stage(ash=ruled(*(Rule(name, "button", limit="turn", do="damage", to="enemies") for name in "☀☾")))
    fight.ash.press("☾")
    assert fight.orc.hp == 28
