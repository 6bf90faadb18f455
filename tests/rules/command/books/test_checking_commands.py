import pytest

from rules.command.books.sheets import CommandNpcs
from rules.command.books.totals import fighter_of
from rules.command.editions import EDITIONS, V1_0, V1_1, V1_3, V1_4
from rules.command.fighter import Npc
from rules.parsing import parse
from tests.rules.command.books.cast import BOOKS, CINDER, COMET, WALLOP, book, command, found, properties

STYLE = {"name": "Bell", "features": [{"kind": "negative", "name": "Tolled", "rules": [{"do": "penalty"}]}]}


def holding(text, *more, **fields):
    return book("mastered_command", commands=[command("It", text, *more, **fields)], style=STYLE)


def second(text):
    return {"type": "versatile", "properties": properties(text)}


def npc_errors(edition=V1_4, **fields):
    return [each.path for each in CommandNpcs(edition).check(parse({"name": "Orc", **fields}, Npc)).errors]


@pytest.mark.parametrize(
    ("text", "mastered", "legal"),
    [
        ("damaging*2", False, False),
        ("damaging*2 resonant", False, False),
        ("damaging*4", False, False),
        ("damaging*4 resonant", False, True),
        ("damaging*3 stylish resonant", False, True),
        ("damaging*4 stylish resonant", False, False),
        ("damaging*3", True, True),
        ("damaging*6", True, False),
        ("damaging*6 resonant", True, True),
    ],
)
def test_cp_has_a_floor_and_a_cap(text, mastered, legal):
    assert found(holding(text, stat="str", mastered=mastered)) == ([] if legal else ["commands.0.properties"])


@pytest.mark.parametrize(
    "text",
    [
        "damaging essential:guard essential:raid",
        "damaging overcharged*3",
        "damaging lingering*2",
        "hindering:dot hindering:slow hindering:stun",
        "healing empowering:regen empowering:mine empowering:haste",
        "damaging*3 resonant*2",
        "damaging stylish*2",
    ],
)
def test_the_property_past_its_limit_is_the_one_named(text):
    last = len(properties(text)) - 1
    assert found(holding(text, stat="str", mastered=True)) == [f"commands.0.properties.{last}"]


def test_three_properties_are_for_mastered_commands_only():
    assert found(holding("quickening lingering")) == ["commands.0.properties.0"]
    assert found(holding("quickening lingering", mastered=True)) == []


def test_a_command_needs_a_stat_only_when_it_rolls():
    assert found(holding("damaging*3")) == ["commands.0.stat"]
    needless = holding("empowering:regen overcharged lingering", stat="mag")
    assert (found(needless), "commands.0.stat" in found(needless, "hint")) == ([], True)
    assert found(holding("empowering:regen lingering", second("healing"), mastered=True)) == ["commands.0.stat"]
    assert found(book("provision", provisions=[WALLOP])) == ["provisions.0.stat"]


def test_an_element_without_damage_goes_to_the_moderator():
    warm = holding("healing*3", stat="mag", element="fire")
    assert (found(warm), found(warm, "judgement")) == ([], ["commands.0.element"])
    breach = holding("essential:breach hindering:dot", stat="str", element="fire")
    assert (found(breach, "judgement", V1_1), found(breach, "judgement")) == ([], ["commands.0.element"])


def test_the_first_edition_has_plain_essentials_and_its_own_actions():
    fiery = holding("damaging", {"type": "essential", "low": True}, stat="str", element="fire")
    assert found(fiery) == []
    assert found(fiery, edition=V1_0) == ["commands.0.element", "commands.0.properties.1.low"]
    assert found(holding("essential:counterattack damaging", stat="agl")) == ["commands.0.properties.0.action"]


@pytest.mark.parametrize(
    "text", ["hindering:regen", "empowering:slow", "empowering:Tolled", "hindering:x", "hindering"]
)
def test_empowering_and_hindering_each_need_an_effect_of_their_own_sign(text):
    assert found(holding(f"{text} damaging*2", stat="mag")) == ["commands.0.properties.0.condition"]


def test_a_custom_condition_may_be_typed_in_any_case():
    sheet = holding("hindering:TOLLED damaging*2", stat="mag")
    assert found(sheet) == []
    assert fighter_of(sheet, V1_4).commands["It"].properties[0].condition == "Tolled"


def test_hindering_with_both_rolls_went_to_the_moderator_before_the_last_edition():
    hex = holding("hindering:slow hindering:silence lingering", stat="mag")
    assert "commands.0" in found(hex, "judgement", V1_3)
    assert "commands.0" not in found(hex, "judgement")


def test_versatile_costs_one_more_than_its_dearer_list_and_limits_bind_each_list():
    assert BOOKS.check(holding("damaging", second("healing*4"), stat="mag", mastered=True)).totals["cp"] == {"It": 5}
    both = holding("hindering:dot lingering", second("hindering:slow lingering"), stat="mag", mastered=True)
    assert found(both) == []
    twice = holding("damaging", second("hindering:slow lingering*2"), stat="mag", mastered=True)
    assert found(twice) == ["commands.0.properties.1.properties.2"]


def test_a_temporary_command_obeys_the_rules_for_commands():
    dear = {"type": "commanding", "command": command("Pounce", "damaging*4", stat="str")}
    assert found(holding("quickening", dear, mastered=True)) == ["commands.0.properties.1.command.properties"]
    assert found(holding("quickening commanding", mastered=True)) == ["commands.0.properties.1.command"]


def test_a_condition_on_the_low_roll_of_a_d6_is_a_trap():
    report = BOOKS.check(book(stats={"str": 10, "mag": 6, "def": 8, "agl": 10}, commands=[CINDER]))
    assert any("Low Roll of a d6 and lands 25%" in each.message for each in report.problems)


@pytest.mark.parametrize("edition", EDITIONS, ids=lambda edition: edition.id)
def test_every_ready_made_enemy_plays_in_every_edition(edition):
    npcs = CommandNpcs(edition)
    assert [npcs.check(each).errors for each in npcs.examples()] == [[]] * 12


def test_no_cp_or_property_limit_binds_an_enemy():
    assert npc_errors(commands=[command("Ruin", "damaging*7 lingering*2 quickening", stat="str"), COMET]) == []


def test_an_enemy_must_be_playable():
    assert npc_errors(hp=0, stats={"str": 7}, weak=["cheese"]) == ["hp", "stats.str", "weak"]
    assert npc_errors(weak=["Fire"], resist=["fire"]) == ["resist"]
    assert npc_errors(commands=[WALLOP, WALLOP]) == ["commands.1.name"]


def test_an_enemys_command_with_no_stat_rolls_its_best():
    sheet = {"name": "Orc", "stats": {"agl": 12}, "commands": [command("Loose", "damaging")]}
    assert npc_errors(**sheet) == []
    assert fighter_of(parse(sheet, Npc), V1_4).commands["Loose"].stat == "agl"
