"""The ready-made styles are legal as they stand."""

import msgspec
import pytest

from rules.command.editions import V1_4
from rules.command.prices import RULEBOOK
from rules.command.style_language import Style
from rules.command.styles.checks import check_style
from rules.command.styles.examples import EXAMPLES
from rules.command.styles.grammar import is_for_stylish

each_example = pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.style.name)


def test_there_are_twenty_one_and_two_need_refining():
    assert len({example.style.name for example in EXAMPLES}) == 21
    assert {each.style.name: each.points for each in EXAMPLES if each.points != 3} == {
        "Red Ledger": 4,
        "Paper Theatre": 5,
    }


@each_example
def test_only_its_reminders_need_a_moderators_judgement(example):
    problems = check_style(example.style, V1_4, example.points, "style")
    assert [each for each in problems if not (each.severity == "judgement" and each.path.endswith(".text"))] == []


@each_example
def test_its_commands_are_in_budget_and_bring_out_the_style(example):
    properties = [each for command in example.commands for each in command.properties]
    assert all(3 <= RULEBOOK.cp(command) <= RULEBOOK.cap(command) for command in example.commands)
    assert set(example.style.conditions) <= {getattr(each, "condition", "") for each in properties}
    needs_stylish = any(is_for_stylish(rule) for feature in example.style.features for rule in feature.rules)
    assert needs_stylish == any(each.type == "stylish" for each in properties)


@each_example
def test_it_survives_json(example):
    assert msgspec.json.decode(msgspec.json.encode(example.style), type=Style) == example.style
