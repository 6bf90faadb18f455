"""Telling a sheet's entries apart while their names are being typed.

A sheet refers to its own entries by name. A half-typed name may be blank, or be another's, so what refers to that
entry goes on using its *handle*: the last name that was its alone.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import NamedTuple

from rules.limits import NAME_LENGTH


class Named(NamedTuple):
    """`handle` is "" for an entry that nothing can have referred to yet."""

    name: str
    handle: str


def handles_for(entries: Sequence[Named], key: Callable[[str], str], reserved: Iterable[str] = ()) -> list[str]:
    """Each entry's own name if that is free, and otherwise a stand-in that no other entry has."""
    taken, bearers = {"", *map(key, reserved)}, Counter(key(each.name) for each in entries)
    handles = [""] * len(entries)

    def claim(entry: Named) -> tuple[bool, bool]:
        """Of two with one name, it stays with the one that had it first."""
        return key(entry.handle) != key(entry.name), bool(entry.handle)

    for place, entry in sorted(enumerate(entries), key=lambda pair: claim(pair[1])):
        newly_shared = bearers[key(entry.name)] > 1 and all(claim(entry))
        if key(entry.name) not in taken and not newly_shared:
            handles[place] = entry.name
            taken.add(key(entry.name))
    numbers = count(2)
    for place, entry in enumerate(entries):
        if not handles[place] and (wanted := (entry.handle or entry.name).strip()):
            stand_in = wanted
            while key(stand_in) in taken:
                stand_in = f"{wanted[: NAME_LENGTH - 10]} {next(numbers)}"
            handles[place] = stand_in
            taken.add(key(stand_in))
    return handles


def renames(entries: Sequence[Named], handles: Sequence[str], key: Callable[[str], str]) -> dict[str, str]:
    """Each new handle, under the key of the old. A handle that two entries shared stays if either keeps it."""
    pairs = [(each.handle, new) for each, new in zip(entries, handles, strict=True) if each.handle]
    kept = {key(old) for old, new in pairs if old == new}
    return {key(old): new for old, new in pairs if key(old) not in kept}
