"""What `items.jinja` needs in order to draw each item of a form. `place` is the number in its slots' names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from characters.builder.form import is_shut
from rules.fields import Field
from rules.forms import Edits, Group, Item

# More buttons than this are folded into a menu.
FEW = 4
# Drop-down lists whose choices are no longer than this can share a line on a phone.
SHORT = 10


@dataclass
class FieldBox:
    kind: ClassVar = "field"

    place: int
    field: Field

    @property
    def short(self) -> bool:
        return all(len(choice.label + choice.hint) <= SHORT for choice in self.field.choices)


@dataclass
class GroupBox:
    kind: ClassVar = "group"

    place: int
    group: Group
    shut: bool
    up: bool
    down: bool
    inside: list["Box"]


@dataclass
class ButtonBox:
    kind: ClassVar = "buttons"

    place: int
    edits: Edits

    @property
    def folded(self) -> bool:
        return len(self.edits.edits) > FEW and not self.edits.tiles


Box = FieldBox | GroupBox | ButtonBox


def boxes_of(items: Sequence[Item], opened: str, places: Iterator[int]) -> Iterator[Box]:
    """Those in view, numbered in the order of `form.walk`."""
    siblings = {item.path for item in items if isinstance(item, Group)}
    for item in items:
        place = next(places)
        if isinstance(item, Field):
            yield FieldBox(place, item)
        elif isinstance(item, Group):
            outer, _, step = item.path.rpartition(".")
            moves, shut = item.movable and step.isdecimal(), is_shut(item, opened)
            up, down = moves and step != "0", moves and f"{outer}.{int(step) + 1}" in siblings
            yield GroupBox(place, item, shut, up, down, [] if shut else list(boxes_of(item.items, opened, places)))
        else:
            yield ButtonBox(place, item)
