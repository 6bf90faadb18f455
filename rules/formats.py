"""The numbered formats of stored JSON, and the way from an older one to today's.

Steps and sheets are stored with their format's number, and are upgraded as they are read. A column that has no number
always holds today's format: a change to its shape needs a default for the new field, or a data migration.
"""

from collections.abc import Callable
from typing import Any, Generic, Literal, TypeVar

import msgspec

from rules.problems import Refusal

T = TypeVar("T")
Kind = Literal["state", "events", "intent", "faces", "outcome", "sheet"]

FORMAT = 1
# (kind, number) -> a function from that format's plain data to the next one's. A kind that did not change needs none.
UPGRADES: dict[tuple[Kind, int], Callable[[Any], Any]] = {}


class NewerFormat(Refusal):
    """Reading it anyway would drop whatever this version does not know."""


def upgraded(kind: Kind, text: str, format: int) -> str:
    """The same JSON in today's format."""
    if format == FORMAT:
        return text
    if format > FORMAT:
        raise NewerFormat(
            f"This was saved by a newer version of Turnpost, in format {format}. This site reads formats up to "
            f"{FORMAT}. Ask whoever runs the site to upgrade it."
        )
    data = msgspec.json.decode(text)
    for number in range(format, FORMAT):
        if upgrade := UPGRADES.get((kind, number)):
            data = upgrade(data)
    return msgspec.json.encode(data).decode()


class JsonReader(Generic[T]):
    """One kind of stored JSON as `shape`, which may name only some of its fields: the rest are skipped unread."""

    def __init__(self, kind: Kind, shape: Any) -> None:
        self.kind = kind
        # For text that has no number, and so is in today's format.
        self.decode: Callable[[str | bytes | msgspec.Raw], T] = msgspec.json.Decoder(shape).decode

    def read(self, text: str, format: int) -> T:
        return self.decode(upgraded(self.kind, text, format))
