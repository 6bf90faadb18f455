import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.command.books.book import Book
from rules.command.books.examples import CHARACTERS
from rules.command.commands import Command
from rules.parsing import parse
from rules.problems import Refusal


def refusal(data, kind=Book):
    with pytest.raises(Refusal) as caught:
        parse(data, kind, "sheet")
    (problem,) = caught.value.problems
    return problem.path, problem.message


def nested(levels):
    command = {"name": "Last"}
    for _ in range(levels):
        command = {"properties": [{"type": "commanding", "command": command}]}
    return command


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ({"Tier": " Advanced ", "POSTS": "1,200"}, {"tier": "advanced", "posts": 1200}),
        ({"stats": {"STR": "D12", "Mag": "d4 "}}, {"stats": {"str": 12, "mag": 4}}),
        ({"Starting Provision": "Yes", "free-affinity": None}, {"starting_provision": True}),
        ({"advancements": [{"Type": "Mastered Command"}]}, {"advancements": [{"type": "mastered_command"}]}),
        ({"marks": ["The Ultimate Weapon", ""]}, {"marks": ["ultimate-weapon"]}),
        ({"free_affinity": {"weak": " FIRE"}}, {"free_affinity": {"weak": "fire"}}),
        (
            {"commands": [{"name": " A ", "stat": "", "properties": [{"type": "Empowering", "condition": "Combo +"}]}]},
            {"commands": [{"name": "A", "properties": [{"type": "empowering", "condition": "combo"}]}]},
        ),
    ],
)
def test_input_as_people_type_it_reads_like_the_clean_form(typed, clean):
    assert parse(typed, Book) == parse(clean, Book)


@pytest.mark.parametrize(
    ("data", "path", "words"),
    [
        ({"tier": "epic"}, "sheet.tier", "“epic” is not a choice here. Choose from advanced, intermediate, novice."),
        ({"posts": -1}, "sheet.posts", "must be a whole number from 0 up to 1,000,000, not -1"),
        ({"posts": 10**5000}, "sheet.posts", "not a number that large"),
        ({"posts": float("nan")}, "sheet.posts", "whole number"),
        ({"name": "x" * 101}, "sheet.name", "101 characters, and the limit is 100"),
        ({"colour": 1}, "sheet.colour", "There is no field “colour”. The fields here are name, "),
        ({"tier": "novice", "TIER": "advanced"}, "sheet.tier", "given twice"),
        ({"commands": [{"properties": [{}]}]}, "sheet.commands.0.properties.0.type", "Choose from essential, "),
        ({"advancements": [{}]}, "sheet.advancements.0.type", "is missing"),
        ({"deck": "Flare"}, "sheet.deck", "must be a list"),
        ({"bio": {"notes": "a\0"}}, "sheet.bio.notes", "NUL"),
        ({"mark_notes": {"\ud800": ""}}, "sheet.mark_notes", "lone surrogate"),
        ([], "sheet", "must be a set of named fields"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("sheet") else "",
)
def test_a_refusal_names_the_place_and_the_cause(data, path, words):
    where, message = refusal(data)
    assert where == path
    assert words in message


def test_commands_nest_eight_levels_and_no_more():
    assert parse({"commands": [nested(8)]}, Book).commands
    assert "nested 8 levels deep at most" in refusal(nested(9), Command)[1]
    assert "8 levels of nesting" in refusal(nested(5000), Command)[1]


@pytest.mark.parametrize("book", CHARACTERS, ids=lambda book: book.name)
def test_a_book_survives_json(book):
    assert parse(msgspec.json.decode(msgspec.json.encode(book)), Book) == book


KEYS = st.sampled_from([*Book.__struct_fields__, *Command.__struct_fields__, "type", "features", "rules", "STR"])
LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.just("damaging")
JSON = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2))


@settings(max_examples=200)
@given(st.dictionaries(KEYS, JSON, max_size=2))
def test_any_json_is_parsed_or_refused_in_a_sentence(data):
    try:
        assert isinstance(parse(data, Book), Book)
    except Refusal as refused:
        assert str(refused).endswith(".")
        assert "`" not in str(refused) or "`" in str(data)
