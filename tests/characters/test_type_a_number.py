"""The builder reads a number as the rest of the site does, and guesses at none."""

import pytest

from characters.builder.binding import fill
from rules.fields import Field
from rules.parsing import parse
from rules.problems import Refusal
from tests.characters.cast import PIP
from tests.characters.factories import BookFactory


@pytest.fixture
def type_posts(db):
    book = BookFactory(data=PIP | {"posts": 7})
    return lambda typed: fill(book.sheets, book.parsed, [(Field("posts", "Posts", "number"), typed)])


@pytest.mark.parametrize(("typed", "number"), [("15", 15), ("1,500", 1500), ("+15", 15), ("１５", 15), ("15.0", 15)])
def test_a_plain_number_is_read(type_posts, typed, number):
    assert type_posts(typed).sheet.posts == parse(typed, int) == number


@pytest.mark.parametrize("typed", ["1,5", "1,50", "1,5000", "0,125", ",5", "1,2,3", "1.5", "1.500", "1_5", "1 5"])
def test_a_doubtful_number_gets_a_message_and_changes_nothing(type_posts, typed):
    filled = type_posts(typed)
    assert filled.sheet.posts == 7
    assert filled.typos == (("posts", typed, "Posts must be a whole number, in digits."),)
    with pytest.raises(Refusal, match="whole number"):
        parse(typed, int)
