"""`combat` never asks which game it is, so a new game needs no change to it."""

import ast
from pathlib import Path

import pytest

import combat
from rules.registry import games
from rules.storage import codec_of

ROOT = Path(combat.__file__).parent
SOURCES = {path.relative_to(ROOT).as_posix(): path.read_text() for path in sorted(ROOT.rglob("*.py"))}
# Some game has a step of each name, but here they are a form's field or button, or a template's value.
EVERYDAY = {"ask", "check", "reminder", "rest", "roll", "style"}


def steps_of(game):
    return {kind.__struct_config__.tag for kind in codec_of(game.fights).intent_types.values()}


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_no_source_names_a_game_or_imports_it(game):
    package = ".".join(type(game.fights).__module__.split(".")[:2])
    names = [game.id, game.name.lower(), package]
    assert [(path, name) for path, text in SOURCES.items() for name in names if name in text.lower()] == []


def test_no_source_names_a_step_that_some_game_lacks():
    steps = [steps_of(game) for game in games().values()]
    particular = set.union(*steps) - set.intersection(*steps) - EVERYDAY
    named = {
        (path, node.value)
        for path, text in SOURCES.items()
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Constant) and node.value in particular
    }
    assert named == set()
