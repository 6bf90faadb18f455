import re
from datetime import date, datetime
from typing import Annotated
from uuid import UUID

import msgspec
import pytest
from msgspec import Meta, Struct

from rules.parsing import parse, refusal_for
from rules.problems import Refusal

JARGON = re.compile("`|Expected|Invalid|RFC|malformed|truncated|Object ")


class Pair(Struct, array_like=True):
    left: int
    right: int


class Named(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=3)]


@pytest.mark.parametrize(
    ("typed", "meant"), [("1,5", 1.5), (" 1.5 ", 1.5), (".5", 0.5), ("0,125", 0.125), ("1,000", 1000), ("２,５", 2.5)]
)
def test_a_fraction_is_read_as_people_type_it(typed, meant):
    assert parse(typed, float) == meant


@pytest.mark.parametrize(
    "kind",
    [
        Annotated[float, Meta(ge=2, le=3)] | None,
        Annotated[float, Meta(gt=2, lt=3)],
        date,
        datetime,
        UUID,
        Pair,
        tuple[int, int],
        Annotated[str, Meta(pattern="^z$")],
    ],
)
@pytest.mark.parametrize("typed", ["soon", "1,5", "1,2,3", 10**400, True, ["a"], {"a": 1}], ids=lambda _: "")
def test_no_refusal_is_in_the_decoders_words(kind, typed):
    with pytest.raises(Refusal) as caught:
        parse(typed, kind, "hours")
    assert "“hours”" in str(caught.value)
    assert not JARGON.search(str(caught.value))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (b'{"name": "a"', "It stops before its end."),
        (b"{name}", "It has a mistake near byte 1."),
        (b'{"name": "\xff"}', "It is not text in UTF-8."),
        (b"{}", "The field “name” is missing."),
        (b'{"age": 1}', "The field “age” is not known."),
        (b'{"name": 1}', "“name” must be text."),
        (b'{"name": "long"}', "“name” must have at most 3 characters."),
    ],
)
def test_json_that_cannot_be_read_is_explained(text, said):
    with pytest.raises((msgspec.DecodeError, UnicodeDecodeError)) as caught:
        msgspec.json.decode(text, type=Named)
    assert str(refusal_for(caught.value)) == said
