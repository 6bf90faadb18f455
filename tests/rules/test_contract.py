"""What the rest of the site may assume of every ruleset."""

import random
import subprocess
import sys

import msgspec
import pytest

from characters.builder import paths
from characters.builder.form import walk
from rules import engine
from rules.common.intents import StartFight
from rules.common.menu import END, fill_in
from rules.common.state import GM, SPECTATOR
from rules.common.wording import Reader
from rules.dice import Dice, SeededDice
from rules.fields import Field
from rules.forms import Edits, Group
from rules.parsing import parse
from rules.problems import Refusal
from rules.reference.library import manuals
from rules.registry import games
from rules.storage import codec_of, dump
from tests.rules.common.playing import Table

STEPS = 80


@pytest.fixture(params=games())
def game(request):
    return games()[request.param]


@pytest.fixture(params=["books", "npcs"])
def sheets(game, request):
    return getattr(game, request.param)


def samples(sheets):
    return [sheets.blank("Pip"), *sheets.examples()]


def topics_of(family):
    """A link to a topic that one edition lacks leads to those that have it."""
    return {"", *(id for each in games().values() if each.family == family for id in manuals()[each.id].topics)}


def items_of(sheets, sheet):
    return [item for page in sheets.pages(sheet) for item in walk(sheets.form(sheet, page.id))]


def test_the_rules_never_import_django():
    script = "import sys, rules.engine, rules.registry; rules.registry.games(); sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_the_blank_sheet_and_the_examples_are_legal(sheets):
    assert len(sheets.examples()) >= 3
    for sheet in samples(sheets):
        assert sheets.check(sheet).errors == [], sheet.name


def test_a_sheet_survives_storage_and_is_no_rebuild_of_itself(sheets):
    for sheet in samples(sheets):
        assert parse(msgspec.json.decode(dump(sheet)), sheets.type) == sheet
        assert sheets.rebuilt(sheet, sheet) == []
        assert sheets.outline(sheet).name == sheet.name


def test_a_sheet_with_no_name_has_an_error_that_some_page_shows(sheets):
    sheet = paths.put(sheets, sheets.blank("Pip"), "name", "")
    assert "name" in [problem.path for problem in sheets.check(sheet).errors]
    assert any("name" in page.paths for page in sheets.pages(sheet))


def put_back(sheets, sheet, field):
    """As the builder does, which reads an empty choice as None where the sheet's type has room for that."""
    return paths.put(sheets, sheet, field.name, None if (field.kind, field.value) == ("one", "") else field.value)


def test_every_field_leads_to_a_place_that_holds_its_value(sheets):
    for sheet in samples(sheets)[:4]:
        for field in (item for item in items_of(sheets, sheet) if isinstance(item, Field)):
            again = items_of(sheets, put_back(sheets, sheet, field))
            assert field.picked in [each.picked for each in again if getattr(each, "name", "") == field.name]


def test_every_button_yields_a_sheet_that_can_be_checked_and_drawn(game, sheets):
    topics = topics_of(game.family)
    for sheet in samples(sheets)[:2]:
        items = items_of(sheets, sheet)
        edited = [
            paths.remove(sheets, sheet, item.path) for item in items if isinstance(item, Group) and item.removable
        ]
        for edit in (edit for item in items if isinstance(item, Edits) for edit in item.edits if not edit.reason):
            if edit.how == "append":
                edited.append(paths.append(sheets, sheet, edit.path, edit.value)[0])
            else:
                edited.append(paths.put(sheets, sheet, edit.path, edit.value))
        for result in edited:
            assert all(problem.message and problem.rule in topics for problem in sheets.check(result).problems)
            assert sheets.outline(result).name == result.name
            assert items_of(sheets, result)


def seated(game, chance):
    table = Table(game, order=chance.choice(["sides", "fixed", "free"]))
    seats = [
        table.seat(sheet, f"{side}{place}", side, npc=side == "foes", hidden=(side, place) == ("foes", 2))
        for side, sheets in (("heroes", game.books), ("foes", game.npcs))
        for place, sheet in enumerate(chance.sample(list(sheets.examples()), 3))
    ]
    return table, seats


def any_answer(field, chance):
    if field.kind == "one" and field.choices:
        return chance.choice(field.choices).value
    if field.kind == "many":
        return tuple(choice.value for choice in field.choices if chance.random() < 0.5)
    if field.kind == "flag":
        return chance.random() < 0.5
    return chance.randint(0, 3) if field.kind == "number" else field.value


def is_accepted(table, intent, viewer):
    """Tried on a copy. A refusal must have rolled nothing."""
    dice, before = Dice(), dump(table.state)
    try:
        engine.apply(table.game, table.scene, intent, dice, viewer)
    except Refusal as refusal:
        assert (dice.faces, bool(str(refusal))) == ([], True), intent
        return False
    finally:
        assert dump(table.state) == before
    return True


def random_play(game, seed):
    """Yields the table after each step, and checks every option on the way."""
    chance, dice = random.Random(seed), SeededDice(seed)
    table, seats = seated(game, chance)
    topics = topics_of(game.family)
    for step in range(STEPS):
        if step == 8 and game.fights.has_turns:
            table.play(StartFight(), GM, dice)
        awaited = [seat for seat in seats if seat.id in {one.id for one in game.fights.waiting_on(table.state)}]
        seat = chance.choice(awaited if awaited and chance.random() < 0.7 else [*seats, table.gm, table.gm])
        options = seat.options()
        for option in options:
            if not option.reason:
                assert is_accepted(table, option.as_offered(), seat.viewer), option
            assert option.rule in topics
            assert option.intent.do != "end_turn" or option.group == END
        if offered := [option for option in options if not option.reason]:
            option = chance.choice(offered)
            varied = fill_in(option.intent, ((field.name, any_answer(field, chance)) for field in option.fields))
            table.play(varied if is_accepted(table, varied, seat.viewer) else option.as_offered(), seat.viewer, dice)
            yield table, seats


@pytest.mark.parametrize("seed", range(3))
def test_random_play_is_accepted_as_offered_stored_and_worded(game, seed):
    codec, played = codec_of(game.fights), 0
    for table, seats in random_play(game, seed):
        state, events = table.state, table.last.events
        assert codec.states.decode(dump(state)) == state
        assert codec.events.decode(dump(events)) == events
        for viewer in GM, SPECTATOR, seats[0].viewer:
            lines = engine.word(game, events, Reader(viewer, state.combatants, state.settings))
            assert all(line.text for line in lines)
            assert hash(engine.show(game, table.scene, viewer))
        played += 1
    assert played > STEPS / 4


def test_a_hidden_combatant_is_never_named_to_a_player(game):
    for _, seats in random_play(game, seed=7):
        player, ghost = seats[0], seats[-1]
        assert ghost.name not in dump([player.lines(), player.board(), player.options()])
        assert ghost.id not in dump([player.board(), player.options()])
