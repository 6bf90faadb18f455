import pytest

from rules.command.books.sheets import CommandBooks
from rules.command.editions import V1_0, V1_2
from tests.rules.command.books.cast import BOOKS, CINDER, SALVE, WALLOP, book, command, veteran

APPROVED = {"advancements": "hp deck", "marks": ["light"], "commands": [CINDER, WALLOP], "deck": ["Cinder"]}


@pytest.mark.parametrize(
    "change",
    [
        {"advancements": "deck hp command", "commands": [CINDER, WALLOP, SALVE], "posts": 40},
        {"name": "Pippa", "deck": ["Wallop"], "bio": {"title": "The Bold"}},
        {"commands": [WALLOP, CINDER | {"name": "Blaze", "flavour": "Hotter."}]},
    ],
)
def test_adding_and_rewording_is_no_rebuild(change):
    assert BOOKS.rebuilt(book(**APPROVED), book(**APPROVED | change)) == []


@pytest.mark.parametrize(
    ("change", "sentence"),
    [
        ({"advancements": "ip deck"}, "An advancement is given up: HP +5."),
        ({"marks": ["fame"]}, "A rank of The Light is given up."),
        ({"commands": [CINDER | {"element": "ice"}, WALLOP]}, "Cinder works differently."),
        ({"commands": [CINDER, SALVE]}, "Wallop is removed."),
        ({"tier": "advanced"}, "The tier was Novice"),
        ({"stats": {"str": 8, "mag": 10}}, "STR, MAG, DEF and AGL started as d10, d8, d8, d8"),
    ],
)
def test_anything_else_is(change, sentence):
    (said,) = BOOKS.rebuilt(book(**APPROVED), book(**APPROVED | change))
    assert said.startswith(sentence)


def test_a_signature_follows_its_renamed_command_but_cannot_move_to_another():
    approved = veteran("!signature:Cinder", commands=[CINDER, WALLOP])
    assert BOOKS.rebuilt(approved, veteran("!signature:Blaze", commands=[CINDER | {"name": "Blaze"}, WALLOP])) == []
    assert len(BOOKS.rebuilt(approved, veteran("!signature:Wallop", commands=[CINDER, WALLOP]))) == 1


def test_moving_edition_renames_a_mark_with_its_notes():
    moved, problems = BOOKS.adopt(book(marks=["lore"], mark_notes={"lore": "Maps."}), CommandBooks(V1_0))
    assert (moved.marks, moved.mark_notes) == (("expertise",), {"expertise": "Maps."})
    assert [(each.severity, each.path) for each in problems] == [("hint", "marks")]


def test_moving_edition_keeps_what_becomes_illegal_and_lists_what_plays_differently():
    crack = command("Crack", "essential:breach hindering:berserk", stat="str")
    sheet = book("affinity:slow:stun", free_affinity={"weak": "ice", "resist": "fire"}, commands=[crack])
    moved, problems = CommandBooks(V1_2).adopt(sheet, BOOKS)
    assert moved == sheet
    assert [each.path for each in problems if each.severity == "error"] == ["free_affinity"]
    assert [each.rule for each in problems if each.severity == "hint"] == ["affinities"] * 2 + ["breach", "berserk"]
