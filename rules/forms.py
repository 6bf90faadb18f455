"""The form that builds a sheet, as data. Paths are dotted, as in a problem: `commands.0.stat`."""

from collections.abc import Sized
from typing import Any, Literal

from msgspec import Struct

from rules.fields import Field


class Edit(Struct, frozen=True):
    """A button that appends `value` (a struct or plain data) to the list at `path`, or puts it at `path`."""

    label: str
    how: Literal["append", "put"]
    path: str
    value: Any
    hint: str = ""
    # Why it is greyed, if it is.
    reason: str = ""
    # A short count or price drawn on the button, such as "2/6" or "1 CP".
    badge: str = ""
    # The sheet already is as this button would make it, so it is drawn as pressed.
    current: bool = False


Mark = Literal["read", "unread", "story"]


class Passage(Struct, frozen=True):
    text: str
    mark: Mark


class Echo(Struct, frozen=True):
    """What was made of a player's own words, for them to confirm. `passages` are all of those words, in order."""

    passages: tuple[Passage, ...]
    sentence: str
    tags: tuple[str, ...]
    unread: tuple[str, ...]


class Edits(Struct, frozen=True):
    """Buttons that belong together. A few are drawn side by side and many as a menu."""

    label: str
    edits: tuple[Edit, ...]
    # Drawn as a grid of small buttons however many there are, because each is pressed again and again.
    tiles: bool = False
    # Drawn above the buttons, which then act on it.
    echo: Echo | None = None


class Bar(Struct, frozen=True):
    """`chance` runs from 0 to 1."""

    label: str
    chance: float


class Chart(Struct, frozen=True):
    """A small bar chart, with sentences beneath it. It may have sentences and no bars."""

    title: str
    bars: tuple[Bar, ...]
    captions: tuple[str, ...] = ()


class Group(Struct, frozen=True):
    """A titled box. Problems at or below `path` that no item claims are shown on it."""

    path: str
    title: str
    items: tuple["Item", ...] = ()
    help: str = ""
    # Generated from the sheet and kept live: a short count such as "3 of 3 CP", and what the thing does.
    badge: str = ""
    sentence: str = ""
    # `path` is an entry of a list, which can be removed or moved up and down.
    removable: bool = False
    movable: bool = False
    # Drawn as one line until it is opened, which keeps a long list quick.
    folded: bool = False
    chart: Chart | None = None


Item = Field | Group | Edits


class Page(Struct, frozen=True):
    """One step of the builder. `paths` are the top-level fields whose problems it shows."""

    id: str
    title: str
    paths: tuple[str, ...]


def why_full(entries: Sized, limit: int) -> str:
    """Why a button that appends to this list is greyed, if it is."""
    return f"There is room for {limit}." if len(entries) >= limit else ""
