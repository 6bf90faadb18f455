"""Where each entry of a submitted revision now is in the draft, so that a comment on it keeps to it."""

from typing import Any, NamedTuple

import msgspec

from characters.diff import pair_entries
from characters.models import Book, Status
from rules.outline import Outline
from rules.storage import dump


class Place(NamedTuple):
    """`path` is "" once the entry is removed. Its last `name` is kept, since an undo brings it back."""

    path: str
    name: str


# By the entry's path in the revision.
Trail = dict[str, Place]


def trail_of(book: Book) -> Trail:
    if book.trail or book.latest is None:
        return msgspec.json.decode(book.trail or "{}", type=Trail)
    submitted = book.latest.sheets.outline(book.latest.parsed)
    start = {entry.path: Place(entry.path, entry.name) for entry in submitted.entries}
    return _followed(start, submitted, book.sheets.outline(book.parsed))


def after_edit(book: Book, sheet: Any) -> str:
    """The trail to store with the draft's next sheet. Few entries change in one edit, so none is mistaken."""
    if book.latest is None or book.latest.status not in (Status.WAITING, Status.SENT_BACK):
        return ""
    return dump(_followed(trail_of(book), book.sheets.outline(book.parsed), book.sheets.outline(sheet)))


def _followed(trail: Trail, before: Outline, after: Outline) -> Trail:
    moves = {old.path: Place(new.path, new.name) for old, new in pair_entries(before, after)}
    continued = {place.path for place in moves.values()}
    added = {entry.name: Place(entry.path, entry.name) for entry in after.entries if entry.path not in continued}
    return {
        origin: (moves.get(place.path) if place.path else added.get(place.name)) or Place("", place.name)
        for origin, place in trail.items()
    }
