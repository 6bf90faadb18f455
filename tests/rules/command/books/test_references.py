"""An edit in the builder changes the thing edited, and what names that thing keeps to it."""

import random

import msgspec
import pytest

from characters.builder import paths
from rules.command.books.sheets import CommandNpcs
from rules.command.editions import V1_4
from rules.command.styles.wording import word_feature, word_stylish
from rules.parsing import parse
from tests.rules.command.books.cast import BOOKS, edited

NPCS = CommandNpcs(V1_4)
both_kinds = pytest.mark.parametrize("sheets", [BOOKS, NPCS], ids=["book", "enemy"])


def hinders(name, condition, *more):
    return {"name": name, "stat": "mag", "properties": [{"type": "hindering", "condition": condition}, *more]}


def if_named(name, when="roll"):
    return {"when": when, "ifs": [{"type": "name", "name": name}]}


def if_stance(number):
    return {"ifs": [{"type": "resource", "compare": "exactly", "number": number}]}


def sheet_of(sheets, features, commands=(), **more):
    return parse({"name": "Pip", "style": {"features": features}, "commands": list(commands)} | more, sheets.type)


def typed(sheets, sheet, path, *texts):
    for text in texts:
        sheet = edited(sheet, path, text, sheets=sheets)
    return sheet


def inflicted(sheet):
    return [each.properties[0].condition for each in sheet.commands]


def named(sheet):
    return [rule.ifs[0].name for rule in sheet.style.features[0].rules]


def errors(sheets, sheet):
    return {each.path: each.message for each in sheets.check(sheet).errors}


def cursed(sheets):
    features = [{"kind": "negative", "name": "Hex"}, {"kind": "negative", "name": "Rot"}]
    return sheet_of(sheets, features, [hinders("A", "slow"), hinders("B", "Hex"), hinders("C", "Rot")])


@both_kinds
@pytest.mark.parametrize("on_the_way", ["Slow", "slow", "", "Rot", "Fire", "Damage over time", "quick"])
def test_a_half_typed_condition_takes_nothing_from_another(sheets, on_the_way):
    sheet = typed(sheets, cursed(sheets), "style.features.0.name", on_the_way)
    assert "style.features.0.name" in errors(sheets, sheet)
    sheet = typed(sheets, sheet, "style.features.0.name", "Slow Burn")
    assert inflicted(sheet) == ["slow", "Slow Burn", "Rot"]
    assert b"known_as" not in msgspec.json.encode(sheet)


@both_kinds
def test_a_nameless_condition_is_still_itself_after_a_move_and_a_removal(sheets):
    sheet = paths.swap(sheets, typed(sheets, cursed(sheets), "style.features.0.name", ""), "style.features.0", 1)
    sheet = edited(sheet, "style.features.0", how="remove", sheets=sheets)
    assert inflicted(typed(sheets, sheet, "style.features.0.name", "Jinx")) == ["slow", "Jinx", "Rot"]


@both_kinds
def test_another_style_takes_over_no_condition(sheets):
    blessed = {"features": [{"kind": "positive", "name": "Blessed"}, {"kind": "positive", "name": "Swift"}]}
    sheet = edited(cursed(sheets), "style", blessed, sheets=sheets)
    assert inflicted(sheet) == ["slow", "Hex", "Rot"]
    assert "no condition “Hex”" in errors(sheets, sheet)["commands.1.properties.0.condition"]


@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_typed_in_whatever_order_each_reference_keeps_to_its_own(seed):
    chance = random.Random(seed)
    rules = [if_named("A"), if_named("B"), if_named("Tea"), if_named("Potion"), if_named("A", "attacked")]
    features = [{"rules": rules}, {"kind": "negative", "name": "Hex"}, {"kind": "negative", "name": "Rot"}]
    more = {
        "provisions": [hinders("Tea", "slow")],
        "deck": ["B"],
        "advancements": [{"type": "signature", "name": "A"}, {"type": "key_item", "name": "Tea"}],
    }
    sheet = sheet_of(BOOKS, features, [hinders("A", "Hex"), hinders("B", "Rot"), hinders("C", "slow")], **more)
    places = ["commands.0", "commands.1", "commands.2", "provisions.0", "style.features.1", "style.features.2"]
    words = ["", "A", "a", "B", "A 2", "Tea", "Hex", "Rot", "Slow", "Slow 2", "Potion", "Potion 2"]
    for _ in range(40):
        sheet = edited(sheet, f"{chance.choice(places)}.name", chance.choice(words))
    for number in chance.sample(range(6), 6):
        sheet = edited(sheet, f"{places[number]}.name", f"N{number}")
    assert (named(sheet), inflicted(sheet)) == (["N0", "N1", "N3", "Potion", "A"], ["N4", "N5", "slow"])
    assert (sheet.deck, [each.name for each in sheet.advancements]) == (("N1",), ["N0", "N3"])
    assert b"known_as" not in msgspec.json.encode(sheet)


@both_kinds
def test_a_rule_keeps_to_a_temporary_command(sheets):
    summon = {"name": "Call", "properties": [{"type": "commanding", "command": {"name": "Bite"}}]}
    sheet = sheet_of(sheets, [{"rules": [if_named("Bite")]}], [summon])
    assert named(typed(sheets, sheet, "commands.0.properties.0.command.name", "", "Call", "Maul")) == ["Maul"]


def test_an_enemy_may_still_reach_one_command_in_two_ways():
    summon = {"name": "Call", "properties": [{"type": "commanding", "command": hinders("Nip", "slow")}]}
    sheet = sheet_of(NPCS, [], [hinders("Bite", "slow"), summon])
    sheet = typed(NPCS, sheet, "commands.1.properties.0.command.name", "Bite")
    assert not [path for path in errors(NPCS, sheet) if path.endswith(".name")]


def test_a_command_cannot_keep_the_name_by_which_a_rule_means_a_potion():
    sheet = sheet_of(BOOKS, [{"rules": [if_named("Potion")]}], [hinders("A", "slow")])
    assert "for something else" in errors(BOOKS, edited(sheet, "commands.0.name", "Potion"))["commands.0.name"]


def in_stances(sheets, start=0):
    resource = {"name": "Stance", "labels": ["Calm", "Storm", "Frost"], "start": start}
    feature = {"kind": "resource", "resource": resource, "rules": [if_stance(1), {"do": "set", "amount": 2}]}
    return sheet_of(sheets, [feature], [hinders("A", "slow", {"type": "stylish", "rules": [if_stance(1)]})])


def stylish_words(sheet):
    return word_stylish(sheet.commands[0].properties[1].rules, sheet.style, V1_4)


@both_kinds
def test_removing_a_stance_leaves_the_others_as_they_were(sheets):
    sheet = edited(in_stances(sheets, 1), "style.features.0.resource.labels.0", how="remove", sheets=sheets)
    said = word_feature(sheet.style.features[0], sheet.style, V1_4)
    assert "fight at Storm" in said and "my Stance is Storm" in said and "my Stance to Frost" in said
    assert "my Stance is Storm" in stylish_words(sheet)


@both_kinds
def test_a_rule_that_named_a_removed_stance_must_be_given_another(sheets):
    labels = "style.features.0.resource.labels"
    sheet = edited(in_stances(sheets), f"{labels}.1", how="remove", sheets=sheets)
    sheet = edited(sheet, labels, "Gale", "append", sheets)
    assert "has been removed" in errors(sheets, sheet)["style.features.0.rules.0.ifs.0.number"]
    assert "my Stance is (a removed value)" in stylish_words(sheet)


@pytest.mark.parametrize(("labels", "said"), [(["Storm", "Sun"], "Storm"), (["Moon", "Sun"], "(a removed value)")])
def test_another_styles_stance_stands_in_only_under_the_same_name(labels, said):
    style = {"features": [{"kind": "resource", "resource": {"name": "Form", "labels": labels}}]}
    assert f"my Form is {said}" in stylish_words(edited(in_stances(BOOKS), "style", style))


@both_kinds
@pytest.mark.parametrize("path", ["name", "commands.0.name", "commands.1.properties.0.condition"])
def test_an_edit_elsewhere_leaves_a_commands_element_alone(sheets, path):
    mend = {"name": "Mend", "stat": "mag", "element": "fire", "properties": [{"type": "healing"}] * 3}
    sheet = sheet_of(sheets, [], [mend, hinders("B", "slow")])
    assert edited(sheet, path, "dot", sheets=sheets).commands[0].element == "fire"
