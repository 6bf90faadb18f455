"""Each kind of house rule, in books and in fights with scripted dice."""

import pytest

from characters.builder import paths
from rules.command.reference import house_manual
from rules.house import HouseRules, sheets_for
from rules.parsing import parse
from tests.rules.common.playing import Table

FIGHTER = {"hp": 30, "ip": 10, "stats": dict.fromkeys(("str", "mag", "def", "agl"), 10), "reacts": False}
HURT, HEAL, PIERCING = {"type": "damaging"}, {"type": "healing"}, {"type": "homebrew", "name": "piercing"}
HOUSE = sheets_for("command-1.4")


def house(base="command-1.4", **changes):
    rules = HouseRules(turnpost="house rules", base=base, name="Ours", version=1, changes=changes)
    assert sheets_for(base).check(rules.sheet()).errors == []
    return rules.game()


def command(*properties, **more):
    return {"name": "It", "stat": "mag", "properties": list(properties), **more}


def fight(game, *commands, ash=(), **orc):
    table = Table(game, FIGHTER, order="free")
    table.join("Ash", npc=True, commands=list(commands), **dict(ash))
    table.join("Orc", "foes", **orc)
    table.gm.start_fight()
    return table


def errors(game, **sheet):
    return [each.message for each in game.books.check(parse({"name": "Pip", **sheet}, game.books.type)).errors]


def test_a_new_element_is_read_as_typed_and_only_under_these_rules():
    game = house(elements=["Black Ice"], affinity=6)
    table = fight(game, command(HURT, element="BLACK-ICE"), weak=["black ice "])
    table.ash.command(table.orc, name="It", dice=[5, 1])
    assert table.orc.hp == 19
    book = {
        "commands": [command(HURT, HURT, HURT, element="Black ice")],
        "free_affinity": {"weak": "Black Ice", "resist": "fire"},
    }
    assert (errors(game, **book), len(errors(house(), **book))) == ([], 2)


def test_a_style_may_name_only_the_elements_that_the_rules_have():
    rule = {"do": "add_element", "element": "Void", "ifs": [{"type": "element", "elements": ["void"], "negated": True}]}
    style = {"name": "Hollow", "features": [{"kind": "damage", "rules": [rule]}]}
    assert (errors(house(elements=["void"]), style=style), len(errors(house(), style=style))) == ([], 2)


def test_a_new_condition_runs_its_rules_on_its_bearer():
    game = house(conditions=[{"name": "Deep Chill", "rules": [{"when": "turn_end", "do": "damage", "amount": 4}]}])
    table = fight(game, command({"type": "hindering", "condition": "deep chill"}))
    table.ash.command(table.orc, name="It", dice=[5, 1])
    table.orc.end_turn()
    assert table.orc.hp == 26


@pytest.mark.parametrize(("name", "ip"), [("Potion", 9), ("hi potion", 8)])
def test_a_fixed_amount_rolls_nothing_and_is_the_whole_result(name, ip):
    table = fight(house(provisions=[{"name": name, "amount": 4}]))
    table.gm.adjust(table.ash, hp=10)
    option = next(each for each in table.ash.options() if each.detail == "Heal one ally for 4.")
    assert "Heals 4" in option.odds
    table.ash.provision(name=name, dice=[])
    assert (table.ash.hp, table.ash.ip) == (14, ip)


def test_a_generic_provision_may_attack_and_one_may_be_taken_out_or_replaced():
    bomb = {"name": "Bomb", "properties": [HURT], "ip": 4}
    table = fight(house(provisions=[bomb, {"name": "Tent", "properties": [HEAL]}], removed_provisions="Ether, elixir"))
    with table.refuses("no provision"):
        table.ash.provision(name="Ether")
    table.ash.provision(table.orc, name="bomb", dice=[6, 2])
    table.orc.provision(name="tent", dice=[3, 2])
    assert (table.ash.ip, table.orc.hp) == (6, 27)


def test_the_cap_on_bonuses_holds_in_the_roll_and_its_odds():
    table = fight(house(modifier_cap=1), command(HURT, HURT, HURT))
    assert "2–11" in table.ash.option("It").odds
    table.ash.command(table.orc, name="It", dice=[5, 1])
    assert table.orc.hp == 24


def test_a_price_changes_what_a_book_may_hold():
    game = house(properties={"damaging": {"price": 3}, "lingering": {"most": 0}})
    assert errors(game, commands=[command(HURT)]) == []
    assert "spends 6 CP and may spend 3" in errors(game, commands=[command(HURT, HURT)])[0]
    assert "Lingering is not allowed" in errors(game, commands=[command(HEAL, HEAL, {"type": "lingering"})])[0]


def test_a_homebrew_property_has_its_price_and_runs_its_rules():
    game = house(homebrew=[{"name": "Piercing", "price": 2, "rules": [{"amount": 5}]}])
    made = command(HURT, PIERCING)
    assert errors(game, commands=[made]) == []
    assert any("no property “piercing”" in each for each in errors(house(), commands=[made]))
    table = fight(game, made)
    table.ash.command(table.orc, name="It", dice=[5, 1])
    assert table.orc.hp == 20


def test_a_homebrew_property_with_no_rule_is_a_reminder():
    table = fight(house(homebrew=[{"name": "Piercing", "text": "Push the target back."}]), command(HURT, PIERCING))
    table.ash.command(table.orc, name="It", dice=[5, 1])
    assert any("Push the target back." in line.text for line in table.ash.lines())


def test_a_new_mark_can_be_taken_and_is_not_renamed_to_another_houses():
    game, other = house(marks=[{"name": "The Long Road", "text": "Miles behind you"}]), house(marks="Oath")
    assert errors(game, marks=["long road"]) == []
    moved, _ = other.books.adopt(parse({"name": "Pip", "marks": ["The Long Road"]}, game.books.type), game.books)
    assert moved.marks == ("long-road",)


def test_breach_comes_and_goes_with_its_action():
    table = fight(house("command-1.0", breach="boosts_next_attack"))
    table.ash.breach(dice=[4, 3])
    table = fight(house(breach="none", actions={"counterattack": "agl"}))
    with table.refuses("has no Breach"):
        table.ash.breach(dice=[4, 3])


@pytest.mark.parametrize("name", ["", "?!", "Slow", "fire", "Guard", "Potion", "quick", "Dodge 2", "Void", "rulings"])
def test_a_condition_cannot_take_a_word_that_is_in_use(name):
    sheet = HOUSE.read("Ours", {"elements": ["void"], "conditions": [{"name": name, "text": "Odd."}]})
    assert [each.path for each in HOUSE.check(sheet).errors] == ["changes.conditions.0.name"]


def test_what_names_a_condition_follows_it_to_its_new_name():
    dart = {"name": "Dart", "properties": [{"type": "hindering", "condition": "deep-chill"}]}
    sheet = HOUSE.read("Ours", {"conditions": [{"name": "Deep Chill", "text": "Brr."}], "provisions": [dart]})
    renamed = paths.put(HOUSE, sheet, "changes.conditions.0.name", "Frost")
    assert renamed.changes.provisions[0].properties[0].condition == "frost"


def test_what_names_an_element_or_a_property_follows_it_to_its_new_name():
    rule = {"ifs": [{"type": "element", "elements": ["fire", "void"]}]}
    changes = {
        "elements": ["Void", "Acid"],
        "homebrew": [{"name": "Piercing", "rules": [rule]}],
        "provisions": [{"name": "Dart", "element": "void", "properties": [HURT, PIERCING]}],
    }
    sheet = paths.put(HOUSE, HOUSE.read("Ours", changes), "changes.elements.0", "Deep Space")
    sheet = paths.put(HOUSE, sheet, "changes.homebrew.0.name", "Barbed")
    [dart], [barbed] = sheet.changes.provisions, sheet.changes.homebrew
    assert (dart.element, dart.properties[1].name) == ("deep space", "Barbed")
    assert (barbed.rules[0].ifs[0].elements, HOUSE.check(sheet).errors) == (("fire", "deep space"), [])
    assert paths.remove(HOUSE, sheet, "changes.elements.0").changes.provisions[0].element == "deep space"


def test_a_provision_may_share_a_word_with_the_game_and_keeps_its_own_page():
    topics = house_manual(house(provisions=[{"name": "Mine", "properties": [HURT]}])).topics
    assert (topics["mine"].tags[0], topics["own-mine"].tags[0]) == ("Positive condition", "Generic provision")


def test_a_later_version_can_bring_back_or_take_out_a_provision():
    earlier = HOUSE.read(
        "Ours", {"removed_provisions": ["Ether"], "provisions": [{"name": "Bomb", "properties": [HURT]}]}
    )
    later = HOUSE.on_top_of(HOUSE.read("Ours", {"provisions": ["ether"], "removed_provisions": ["bomb"]}), earlier)
    assert (HOUSE.check(later).errors, HOUSE.differences(later, house())) == ([], [])
