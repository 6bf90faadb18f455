"""What the rest of the site may assume of every ruleset."""

import subprocess
import sys

import msgspec
import pytest

from characters.builder import paths
from characters.builder.form import walk
from rules import engine
from rules.common.state import GM, SPECTATOR
from rules.common.wording import Reader
from rules.fields import Field
from rules.forms import Edits, Group
from rules.parsing import parse
from rules.registry import games
from rules.storage import codec_of, dump
from tests.rules.random_play import STEPS, random_play, topics_of


@pytest.fixture(params=games())
def game(request):
    return games()[request.param]


@pytest.fixture(params=["books", "npcs"])
def sheets(game, request):
    return getattr(game, request.param)


def samples(sheets):
    return [sheets.blank("Pip"), *sheets.examples()]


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
