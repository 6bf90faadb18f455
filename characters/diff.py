"""What differs between two outlines of a sheet."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from difflib import SequenceMatcher
from typing import Literal

from msgspec import Struct

from rules.outline import Entry, Outline

# Matching words takes quadratic time, so a longer rewrite is shown as the old text and then the new.
_LONGEST_REWRITE = 400


class Change(Struct, frozen=True):
    """`was` and `now` are what the thing does; the flavours are the player's prose, if that differs."""

    kind: Literal["added", "removed", "changed", "reworded"]
    section: str
    name: str
    path: str = ""
    old_name: str = ""
    was: str = ""
    now: str = ""
    old_flavour: str = ""
    flavour: str = ""

    @property
    def mechanics(self) -> list[tuple[str, str]]:
        return marked(self.was, self.now)

    @property
    def prose(self) -> list[tuple[str, str]]:
        return marked(self.old_flavour, self.flavour)


def marked(old: str, new: str) -> list[tuple[str, str]]:
    """Runs of words, each "same", "cut" or "new"."""
    before, after = re.findall(r"\S+\s*", old + " "), re.findall(r"\S+\s*", new + " ")
    shortest = min(len(before), len(after))
    head = next((at for at in range(shortest) if before[at] != after[at]), shortest)
    tail = next((at for at in range(shortest - head) if before[-1 - at] != after[-1 - at]), shortest - head)
    cut, put = before[head : len(before) - tail], after[head : len(after) - tail]
    runs = [("same", before[:head])]
    if max(len(cut), len(put)) > _LONGEST_REWRITE:
        runs += [("cut", cut), ("new", put)]
    else:
        for tag, start, end, new_start, new_end in SequenceMatcher(None, cut, put).get_opcodes():
            gone, come = cut[start:end], put[new_start:new_end]
            runs += [("same", gone)] if tag == "equal" else [("cut", gone), ("new", come)]
    runs.append(("same", before[len(before) - tail :]))
    return [(kind, "".join(words)) for kind, words in runs if words]


def _mechanics(entry: Entry) -> str:
    return " · ".join(filter(None, [*entry.tags, entry.effect]))


def _reading(entry: Entry) -> Hashable:
    return entry.name, entry.tags, entry.effect, entry.flavour


def reads_alike(one: Entry, other: Entry) -> bool:
    return _reading(one) == _reading(other)


# Entries are paired by the first of these that matches, so that moving or renaming one is not a removal.
_LIKENESSES: tuple[Callable[[Entry], Hashable], ...] = (
    lambda entry: entry,
    _reading,
    lambda entry: (entry.path, entry.name),
    lambda entry: entry.name,
    lambda entry: (entry.tags, entry.effect, entry.flavour) if entry.effect or entry.flavour else id(entry),
    lambda entry: entry.path,
)


def _pair(old: tuple[Entry, ...], new: tuple[Entry, ...]) -> dict[int, int]:
    """For each new entry's place, the place of the old one that it continues."""
    pairs: dict[int, int] = {}
    for likeness in _LIKENESSES:
        taken = set(pairs.values())
        free: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for place, entry in enumerate(old):
            if place not in taken:
                free[likeness(entry)].append(place)
        for place, entry in enumerate(new):
            if place not in pairs and (alike := free[likeness(entry)]):
                pairs[place] = alike.popleft()
    return pairs


def _sections(before: Outline, after: Outline) -> Iterator[tuple[str, tuple[Entry, ...], tuple[Entry, ...]]]:
    old, new = ({section.title: section.entries for section in outline.sections} for outline in (before, after))
    return ((title, old.get(title, ()), new.get(title, ())) for title in new | old)


def pair_entries(before: Outline, after: Outline) -> Iterator[tuple[Entry, Entry]]:
    """Each entry that both have, as it was and as it is."""
    for _, old, new in _sections(before, after):
        yield from ((old[was], new[now]) for now, was in sorted(_pair(old, new).items()))


def _compare_section(title: str, old: tuple[Entry, ...], new: tuple[Entry, ...]) -> Iterator[Change]:
    pairs = _pair(old, new)
    for place, entry in enumerate(new):
        now = _mechanics(entry)
        if place not in pairs:
            yield Change("added", title, entry.name, entry.path, now=now, flavour=entry.flavour)
            continue
        before = old[pairs[place]]
        was, old_name = _mechanics(before), before.name if before.name != entry.name else ""
        flavours = (before.flavour, entry.flavour) if before.flavour != entry.flavour else ("", "")
        if was != now or old_name or any(flavours):
            kind: Literal["changed", "reworded"] = "changed" if was != now else "reworded"
            yield Change(kind, title, entry.name, entry.path, old_name, was, now, *flavours)
    kept = set(pairs.values())
    for place, entry in enumerate(old):
        if place not in kept:
            yield Change("removed", title, entry.name, was=_mechanics(entry))


def _reorderings(before: Outline, after: Outline) -> Iterator[Change]:
    for title, old, new in _sections(before, after):
        order = [was for _, was in sorted(_pair(old, new).items())]
        if order != sorted(order):
            was, now = (", ".join(old[place].name for place in places) for places in (sorted(order), order))
            if was != now:
                yield Change("changed", title, "Order", was=was, now=now)


def _headline(outline: Outline) -> dict[str, str]:
    return {"Name": outline.name, "Summary": outline.subtitle} | {one.label: one.value for one in outline.figures}


def compare(before: Outline, after: Outline) -> list[Change]:
    was, now = _headline(before), _headline(after)
    changes = [
        Change("changed", "", label, was=was.get(label, ""), now=now.get(label, ""))
        for label in now | was
        if was.get(label) != now.get(label)
    ]
    for title, old, new in _sections(before, after):
        changes += _compare_section(title, old, new)
    ordered = {section.title for section in after.sections if section.ordered}
    moved = list(_reorderings(before, after))
    # An order that makes no difference is mentioned only when there is nothing else to say.
    return [*changes, *(one for one in moved if one.section in ordered)] or moved
