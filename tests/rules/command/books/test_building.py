import random

import pytest
from msgspec.structs import replace

from characters.builder.form import walk
from rules.command.descriptions import describe_command
from rules.command.editions import EDITIONS, V1_4
from rules.command.styles.examples import EXAMPLES
from rules.command.styles.labels import KINDS
from rules.fields import Field
from rules.forms import Edits, Group
from rules.registry import game_of
from tests.rules.command.books.cast import (
    BOOKS,
    CINDER,
    CORDIAL,
    WALLOP,
    book,
    command,
    edited,
    found,
    properties,
    veteran,
)


def buttons(sheet, page, sheets=BOOKS):
    return [edit for item in walk(sheets.form(sheet, page)) if isinstance(item, Edits) for edit in item.edits]


def button(sheet, page, label):
    return next(edit for edit in buttons(sheet, page) if edit.label == label)


def tap(sheet, page, *labels):
    for label in labels:
        edit = button(sheet, page, label)
        assert not edit.reason
        sheet = edited(sheet, edit.path, edit.value, edit.how)
    return sheet


def test_a_newcomer_taps_two_ready_made_commands_into_the_deck():
    sheet = tap(BOOKS.blank("Pip"), "commands", "Firebolt", "Heavy Blow")
    assert (sheet.deck, found(sheet)) == (("Firebolt", "Heavy Blow"), [])
    assert "New command" in button(sheet, "commands", "Build a command").reason


def test_a_command_is_assembled_with_its_cp_counted_and_gets_the_best_stat():
    sheet = tap(book(), "commands", "Build a command", "Damaging", "Damaging", "Hindering")
    group = next(item for item in walk(BOOKS.form(sheet, "commands")) if getattr(item, "path", "") == "commands.0")
    assert (group.badge, sheet.commands[0].stat, found(sheet)) == ("3 of 3 CP", "str", [])
    assert button(sheet, "commands", "Healing").reason == "Not enough CP left."
    assert button(tap(sheet, "commands", "Resonant"), "commands", "Healing").reason == ""


def test_an_advancement_shows_its_count_and_greys_at_the_shared_cap():
    sheet = tap(book(tier="advanced"), "advancements", *["HP +5"] * 4, *["IP +1"] * 2)
    edit = button(sheet, "advancements", "IP +1")
    assert (edit.badge, edit.reason) == ("6/6", "At the cap that it shares with HP +5.")
    assert button(sheet, "advancements", "HP +10").reason == "Take 14 more basic first."


def test_a_replaced_basic_pick_goes_ahead_of_the_criticals():
    sheet = edited(veteran("!hp"), "advancements.0", how="remove")
    assert found(sheet) == ["advancements.19"]
    assert found(tap(sheet, "advancements", "IP +1")) == []


def test_a_scheme_keeps_the_best_stat_best_and_dice_swap():
    sheet = tap(book(), "character", "Reckless")
    assert sheet.stats.dice() == {"str": 12, "mag": 4, "def": 8, "agl": 10}
    assert edited(sheet, "stats.mag", "12").stats.dice() == {"str": 4, "mag": 12, "def": 8, "agl": 10}


@pytest.mark.parametrize("typed", [["Blaze"], ["", "Blaze"], ["Wallop", "Blaze"]])
def test_a_rename_reaches_the_deck_and_the_signature_whatever_is_typed_on_the_way(typed):
    sheet = veteran("!signature:Cinder", commands=[CINDER, WALLOP], deck=["Cinder", "Wallop"])
    for name in typed:
        sheet = edited(sheet, "commands.0.name", name)
    assert (sheet.deck, sheet.advancements[-1].name) == (("Blaze", "Wallop"), "Blaze")


def test_a_rename_reaches_the_key_item_and_a_removal_the_deck():
    sheet = veteran("!key_item:Cordial", commands=[CINDER, WALLOP], provisions=[CORDIAL], deck=["Cinder", "Wallop"])
    assert edited(sheet, "provisions.0.name", "Tea").advancements[-1].name == "Tea"
    assert edited(sheet, "commands.0", how="remove").deck == ("Wallop",)


def test_renaming_a_custom_condition_reaches_the_commands_that_inflict_it():
    hunter = next(each for each in BOOKS.examples() if each.name == "Old Marrow")
    sheet = edited(hunter, "style.features.0.name", "Prey")
    assert (sheet.commands[0].properties[0].condition, found(sheet)) == ("Prey", [])
    assert BOOKS.rebuilt(hunter, sheet) == []


def test_a_chart_gives_results_conditions_and_cooldown():
    chart = next(
        item.chart for item in walk(BOOKS.form(book(commands=[CINDER]), "commands")) if getattr(item, "chart", 0)
    )
    assert [(bar.label, bar.chance) for bar in chart.bars] == [(str(n + 2), (2 * n - 1) / 64) for n in range(1, 9)]
    assert chart.captions[:2] == ("Damage: 3 to 10, and 7.8 on average.", "Damage over time lands 39% of the time.")
    assert "1.5 turns" in chart.captions[2]


@pytest.mark.parametrize(
    ("made", "sentence"),
    [
        (CINDER, "Roll MAG: deal HR + 2 Fire damage to one enemy; inflict Damage over time if LR is 4 or more."),
        (command("", "essential:raid damaging", stat="agl"), "Roll AGL: Raid one enemy for LR + 2 damage."),
        (command("", "healing overcharged"), "Heal any number of allies for HR."),
        (command("", "empowering:combo lingering"), "Give one ally Combo+. Its effects last 2 more turns."),
        (
            command("", "damaging", {"type": "versatile", "properties": properties("healing")}),
            "Deal HR damage to one enemy. Or instead: Heal one ally for HR.",
        ),
    ],
)
def test_a_command_describes_itself(made, sentence):
    assert describe_command(book(commands=[made]).commands[0], V1_4) == sentence


def test_the_outline_sets_flavour_beside_effect():
    sheet = veteran("!signature:Cinder", commands=[CINDER | {"flavour": "Hot."}], deck=["Cinder"])
    (entry,) = next(each.entries for each in BOOKS.outline(sheet).sections if each.title == "Commands")
    assert (entry.flavour, entry.tags) == ("Hot.", ("3 CP", "MAG", "Fire", "Signature", "In deck"))
    assert entry.effect.startswith("Roll MAG")


@pytest.mark.parametrize("edition", EDITIONS, ids=lambda edition: edition.id)
@pytest.mark.parametrize("kind", ["books", "npcs"])
def test_whatever_is_pressed_or_picked_the_sheet_still_checks_and_every_problem_has_a_page(kind, edition):
    sheets, chance = getattr(game_of(edition.id), kind), random.Random(edition.id)
    sheet = replace(sheets.examples()[-1], name="Pip")
    for _ in range(120):
        page = chance.choice(sheets.pages(sheet))
        items = list(walk(sheets.form(sheet, page.id)))
        moves = [(each.path, each.value, each.how) for each in buttons(sheet, page.id, sheets) if not each.reason]
        moves += [(each.path, None, "remove") for each in items if isinstance(each, Group) and each.removable]
        for field in (each for each in items if isinstance(each, Field) and each.kind == "one"):
            moves.append((field.name, chance.choice(field.choices).value or None, "put"))
        sheet = edited(sheet, *chance.choice(moves), sheets=sheets) if moves else sheet
        shown = {path for each in sheets.pages(sheet) for path in each.paths}
        assert {each.path.partition(".")[0] for each in sheets.check(sheet).problems} <= shown
        assert sheets.outline(sheet).name == "Pip"


@pytest.mark.parametrize("example", [each for each in EXAMPLES if each.commands], ids=lambda each: each.style.name)
def test_a_ready_made_style_offers_its_commands_once(example):
    names = [each.name for each in example.commands]
    sheet = replace(veteran("!style*2 mastered_command"), style=replace(example.style, name="My own"))
    sheet = tap(sheet, "commands", *names)
    assert (sheet.deck, found(sheet)) == (tuple(names), [])
    assert not set(names) & {edit.label for edit in buttons(sheet, "commands")}


def test_an_invented_style_is_offered_commands_for_its_conditions_and_its_resource():
    sheet = tap(BOOKS.blank("Pip"), "style", KINDS["negative"], KINDS["resource"])
    sheet = tap(sheet, "commands", "Inflict Exposed", "Finisher")
    assert (sheet.commands[0].properties[0].condition, found(sheet)) == ("Exposed", [])


def test_a_rules_menus_follow_its_moment_and_its_effect():
    path = "style.features.0.rules.0"
    sheet = edited(tap(BOOKS.blank("Pip"), "style", KINDS["damage"]), f"{path}.do", "damage")
    assert sheet.style.features[0].rules[0].to == "other"
    assert edited(sheet, f"{path}.to", "me").style.features[0].rules[0].to == "me"
    assert edited(sheet, f"{path}.when", "turn_end").style.features[0].rules[0].to == "chosen_enemy"


def test_a_bonus_becomes_one_to_damage_taken_when_its_moment_is_an_attack():
    sheet = edited(tap(BOOKS.blank("Pip"), "style", KINDS["support"]), "style.features.0.rules.0.when", "incoming")
    assert (sheet.style.features[0].rules[0].roll, found(sheet)) == ("taken", [])


def test_a_stylish_command_says_what_the_style_does_for_it():
    sheet = tap(tap(BOOKS.blank("Pip"), "style", KINDS["resource"]), "commands", "Finisher")
    assert "I may spend 1 to 3 Momentum" in describe_command(sheet.commands[0], V1_4, sheet.style)


def test_stances_are_one_tap_and_legal_as_they_come():
    sheet = tap(BOOKS.blank("Pip"), "style", "Stances")
    assert (sheet.style.resource.labels, found(sheet), found(sheet, "judgement")) == (("Calm", "Storm"), [], [])


def test_the_signature_and_the_key_item_are_chosen_where_their_candidates_are():
    sheet = veteran("!signature !key_item", commands=[CINDER], provisions=[CORDIAL])
    signature, key_item = BOOKS.form(sheet, "deck")[-1], BOOKS.form(sheet, "provisions")[-1]
    assert found(edited(edited(sheet, signature.name, "Cinder"), key_item.name, "Cordial")) == []


def test_of_many_unfinished_commands_only_the_first_is_open():
    (commands,) = BOOKS.form(book(commands=[CINDER, {"name": "Two"}, {"name": "Three"}]), "commands")
    assert [group.folded for group in commands.items[:3]] == [True, False, True]


def test_a_chosen_condition_says_what_it_does():
    fields = (item for item in walk(BOOKS.form(book(commands=[CINDER]), "commands")) if isinstance(item, Field))
    assert next(field.help for field in fields if field.name.endswith(".condition")) == "You lose 3 HP a turn (DoT)."
