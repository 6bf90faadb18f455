"""A made-up condition needs a record on an edition and nothing else."""

from dataclasses import replace

import pytest

from rules.command.conditions import Condition
from rules.command.editions import V1_4
from rules.command.game import game_for
from rules.command.reference import manual_of
from rules.command.style_language import Rule
from rules.forms import Group
from rules.parsing import parse
from rules.reference.comparison import compare
from tests.rules.common.playing import Table

FROSTBITE = Condition(
    "frost",
    "Frostbite",
    "negative",
    "Your AGL die shrinks, your blows are numb, and you lose {drains} HP a turn.",
    stat="agl",
    drains=1,
    rules=(Rule(do="penalty", roll="damage", amount=1),),
)
WINTER = replace(V1_4, id="winter", name="Winter rules", conditions=V1_4.conditions.including(FROSTBITE))

GAME = game_for(WINTER)
SUMMARY = "Your AGL die shrinks, your blows are numb, and you lose 1 HP a turn."
FIGHTER = {"hp": 30, "ip": 10, "stats": dict.fromkeys(("str", "mag", "def", "agl"), 10), "reacts": False}
BY_ID_OR_NAME = pytest.mark.parametrize("typed", ["frost", "frostbite", "Frostbite"])


def chill(condition="frost", type="hindering"):
    return {"name": "Chill", "stat": "mag", "properties": [{"type": type, "condition": condition}]}


def enemy(**fields):
    return parse({"name": "Yeti", **FIGHTER, **fields}, GAME.npcs.type)


def errors(sheet, game=GAME):
    return [each.message for each in game.npcs.check(sheet).problems if each.severity == "error"]


def flattened(items):
    for item in items:
        yield from flattened(item.items) if isinstance(item, Group) else [item]


def fight(game=GAME, typed="frost", **orc):
    table = Table(game, FIGHTER, order="free")
    table.join("Ash", npc=True, commands=[chill(typed)])
    table.join("Orc", "foes", **orc)
    table.gm.start_fight()
    return table


def give(table, seat, condition):
    table.gm.adjust(seat, reason="Setting the scene", condition=condition, turns=3)


def test_the_builder_offers_it_to_commands_affinities_and_style_rules():
    style = {"name": "Cold", "features": [{"kind": "hinder", "rules": [{"when": "hit", "do": "apply"}]}]}
    form = GAME.npcs.form(enemy(commands=[chill()], style=style), "enemy")
    fields = {getattr(each, "name", ""): each for each in flattened(form)}
    for name in ("commands.0.properties.0.condition", "weak", "style.features.0.rules.0.condition"):
        assert ("frost", "Frostbite") in [(each.value, each.label) for each in fields[name].choices]
    assert fields["commands.0.properties.0.condition"].help == SUMMARY


@BY_ID_OR_NAME
def test_it_is_legal_in_its_own_edition_alone(typed):
    sheet = enemy(commands=[chill(typed)], weak=[typed])
    assert errors(sheet) == []
    assert len(errors(sheet, game_for(V1_4))) == 2


@BY_ID_OR_NAME
def test_a_book_can_be_weak_to_it(typed):
    pair = {"type": "affinity", "weak": typed, "resist": "slow"}
    book = parse({"name": "Ash", "advancements": [pair]}, GAME.books.type)

    def paths(game):
        return [each.path for each in game.books.check(book).problems]

    assert "advancements.0.weak" in set(paths(game_for(V1_4))) - set(paths(GAME))


def test_the_check_knows_its_kind_and_keeps_its_name_from_styles():
    assert errors(enemy(commands=[chill(type="empowering")])) == [
        "Frostbite is not a positive condition. Choose one that is, or use Hindering."
    ]
    assert errors(enemy(style={"name": "Cold", "features": [{"kind": "negative", "name": "Frostbite"}]})) == [
        "Another condition is already called Frostbite. Choose a different name."
    ]


def test_a_sheet_words_it_by_name():
    outline = GAME.npcs.outline(enemy(commands=[chill()], resist=["frost"]))
    effects = [entry.effect for section in outline.sections for entry in section.entries]
    assert "Frostbite" in effects
    assert "Roll MAG: inflict Frostbite on one enemy if HR is 4 or more. Properties: Hindering." in effects


@BY_ID_OR_NAME
def test_it_is_inflicted_and_takes_effect(typed):
    table = fight(typed=typed)
    ash, orc = table.ash, table.orc
    ash.command(orc, name="Chill", dice=[4, 1])
    assert "Frostbite" in ash.reads()
    assert [(chip.id, chip.label, chip.rule) for chip in ash.card_of(orc).conditions] == [
        ("frost", "Frostbite", "frost")
    ]
    assert orc.option("Raid").tag == "AGL d8"
    orc.strike(ash, dice=[7, 2])
    assert ash.hp == 24
    orc.end_turn()
    assert (orc.hp, orc.conditions) == (29, {})


def test_the_odds_count_its_chance_to_land_and_its_rules():
    assert fight().ash.option("Chill").odds == "Frostbite 91%"
    assert fight(resist=["Frostbite"]).ash.option("Chill").odds == "Frostbite 51%"
    table = fight()
    assert table.orc.option("Strike").odds.startswith("Damage 1–10")
    give(table, table.orc, "frost")
    assert table.orc.option("Strike").odds.startswith("Damage 0–9")


def test_the_odds_tell_its_bearer_from_other_targets():
    brittle = Condition(
        "brittle", "Brittle", "negative", "Hits hurt more.", rules=(Rule(when="incoming", roll="taken"),)
    )
    table = fight(game_for(replace(V1_4, conditions=V1_4.conditions.including(brittle))))
    give(table, table.join("Imp", "foes"), "brittle")
    (targets,) = table.ash.option("Strike").fields
    assert [each.hint.split()[1].rstrip(",") for each in targets.choices] == ["1–10", "3–12"]


def test_it_can_be_cleansed_by_name():
    table = fight()
    for condition in ("slow", "stun", "frost"):
        give(table, table.orc, condition)
    table.orc.cleanse(prefer=["Frostbite"], dice=[4, 1])
    assert list(table.orc.conditions) == ["stun"]


def test_the_reference_explains_it():
    manual = manual_of(WINTER)
    topic = manual.topics["frost"]
    assert (topic.title, topic.summary, topic.text) == ("Frostbite", SUMMARY, ("You get −1 to damage.",))
    assert "frost" in [row.topic for row in manual.topics["conditions"].tables[0].rows]
    assert compare(manual_of(V1_4), manual).added == {"frost": "Frostbite"}


def test_changing_a_number_changes_the_effect_and_the_words():
    harsh = replace(V1_4, conditions=V1_4.conditions.including(replace(V1_4.conditions["dot"], drains=5)))
    table = fight(game_for(harsh))
    give(table, table.orc, "dot")
    table.orc.end_turn()
    assert (table.orc.hp, manual_of(harsh).topics["dot"].summary) == (25, "You lose 5 HP a turn (DoT).")


def test_an_id_that_starts_like_a_roll_is_no_modifier():
    guarded = Condition("guarded", "Guarded", "positive", "It does nothing.")
    table = fight(game_for(replace(V1_4, conditions=V1_4.conditions.including(guarded))))
    give(table, table.orc, "guarded")
    table.orc.guard(dice=[6, 2])
    assert table.orc.turn.guard == 6
