"""Building a style from menus."""

import random

import msgspec
import pytest

from rules.command.editions import EDITIONS, V1_0, V1_2, V1_4
from rules.command.style_language import Feature, Rule, Style
from rules.command.styles import labels, starters
from rules.command.styles.checks import check_style
from rules.command.styles.examples import EXAMPLES
from rules.command.styles.style_form import style_form, stylish_form
from rules.fields import Field
from rules.forms import Edit, Edits, Group


def walk(items):
    for item in items:
        yield item
        yield from walk(item.items if isinstance(item, Group) else item.edits if isinstance(item, Edits) else ())


def controls(style, kind, edition=V1_4, points=3):
    return [item for item in walk(style_form(style, edition, points, "style")) if isinstance(item, kind)]


def with_value(node, steps, change):
    if not steps:
        return change(node)
    if isinstance(node, tuple):
        at = int(steps[0])
        return (*node[:at], with_value(node[at], steps[1:], change), *node[at + 1 :])
    return msgspec.structs.replace(node, **{steps[0]: with_value(getattr(node, steps[0]), steps[1:], change)})


def changed(style, path, change):
    """As the builder does it: set the value, and parse the whole again."""
    data = msgspec.to_builtins(with_value(style, path.split(".")[1:], change))
    return msgspec.convert(data, Style, strict=False)


def press(style, edit):
    return changed(style, edit.path, lambda old: (*old, edit.value) if edit.how == "append" else edit.value)


def rule_fields(rule):
    names = [field.name for field in controls(Style(features=(Feature(rules=(rule,)),)), Field)]
    return {name.rpartition(".")[2] for name in names if ".rules.0." in name} - {"when", "do", "pay", "limit", "name"}


def test_every_ready_made_style_is_one_press_away():
    offered = {edit.label: edit for edit in controls(Style(), Edit)}
    assert [press(Style(), offered[each.style.name]) for each in EXAMPLES] == [each.style for each in EXAMPLES]
    assert "It takes 5 points, and you have 3." in offered["Paper Theatre"].hint


@pytest.mark.parametrize("edition, has_it", [(V1_0, False), (V1_4, True)])
def test_a_breach_is_offered_and_accepted_only_where_giving_one_does_something(edition, has_it):
    def style_that(effect):
        return Style("Own", features=(Feature(rules=(Rule(when="acted", do=effect),)),))

    [menu] = [field for field in controls(style_that("heal"), Field, edition) if field.name.endswith(".do")]
    assert ("breach" in [each.value for each in menu.choices]) == has_it
    refused = [
        each for each in check_style(style_that("breach"), edition, 3, "style") if "does nothing" in each.message
    ]
    assert bool(refused) != has_it


def test_only_the_fields_that_matter_are_shown():
    assert rule_fields(Rule(do="reroll")) == {"offered"}
    assert rule_fields(Rule(when="incoming", roll="taken")) == {"roll", "scale", "amount"}
    assert rule_fields(Rule(when="hit", do="apply", pay="hp")) == {"condition", "to", "turns", "cost", "cost_up_to"}


def test_a_choice_that_no_longer_fits_stays_in_its_menu():
    style = Style(features=(Feature(rules=(Rule(when="incoming", roll="dodge"),)),))
    menu = next(field for field in controls(style, Field) if field.name.endswith(".roll"))
    assert [choice.value for choice in menu.choices] == ["dodge", "taken"]


def test_a_feature_that_cannot_be_added_says_why():
    reasons = {edit.label: edit.reason for edit in controls(Style(), Edit, edition=V1_2)}
    assert "1.2" in reasons["Adds a property"]
    assert reasons["Second source of the resource"] == "Add a resource first."
    assert reasons["Heals"] == ""


@pytest.mark.parametrize("kind", labels.KINDS)
def test_a_new_feature_is_legal_as_it_comes(kind):
    kinds = ("resource", kind) if kind == "generator" else (kind,)
    assert check_style(Style("New", features=tuple(map(starters.new_feature, kinds))), V1_4, 3, "style") == []


def test_a_stylish_rule_offers_only_its_commands_moments():
    when = next(each for each in walk(stylish_form([Rule()], Style(), "stylish", V1_4)) if isinstance(each, Field))
    assert (when.name, [choice.value for choice in when.choices]) == ("stylish.rules.0.when", ["roll", "acted", "hit"])


def fiddle(style, edition, chance):
    edits = [edit for edit in controls(style, Edit, edition, 5) if not edit.reason and edit.path != "style"]
    if edits and chance.random() < 0.25:
        return press(style, chance.choice(edits))
    field = chance.choice(controls(style, Field, edition, 5))
    values = [choice.value for choice in field.choices]
    answers = {"one": values, "many": [[], values[:2]], "number": [0, 1, 7], "flag": [True, False]}
    return changed(style, field.name, lambda _: chance.choice(answers.get(field.kind, ["", "Gloom"])))


@pytest.mark.parametrize("seed", range(16))
def test_whatever_is_picked_the_draft_parses_and_each_problem_has_a_place(seed):
    chance, style, edition = random.Random(seed), EXAMPLES[seed].style, EDITIONS[seed % 5]
    for _ in range(40):
        style = fiddle(style, edition, chance)
        fields, groups = controls(style, Field, edition), controls(style, Group, edition)
        assert all(field.picked[0] in [each.value for each in field.choices] for field in fields if field.kind == "one")
        places = {field.name for field in fields} | {group.path for group in groups}
        for problem in check_style(style, edition, 5, "style"):
            assert {problem.path, problem.path.rpartition(".")[0], problem.path.rsplit(".", 2)[0]} & places
