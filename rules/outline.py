"""A sheet set out for reading. Its page, its exports and the moderator's diff are all drawn from this."""

from collections.abc import Iterable, Mapping

from msgspec import Struct


class Figure(Struct, frozen=True):
    label: str
    value: str


class Entry(Struct, frozen=True, omit_defaults=True):
    """`flavour` is the player's prose and `effect` is generated. `rule` names a topic of the rules reference."""

    path: str
    name: str
    tags: tuple[str, ...] = ()
    flavour: str = ""
    effect: str = ""
    rule: str = ""


class Section(Struct, frozen=True, omit_defaults=True):
    title: str
    entries: tuple[Entry, ...]
    # The order of its entries makes a difference in play.
    ordered: bool = False


class Outline(Struct, frozen=True):
    name: str
    subtitle: str
    figures: tuple[Figure, ...]
    sections: tuple[Section, ...]

    @property
    def entries(self) -> list[Entry]:
        return [entry for section in self.sections for entry in section.entries]


def sections_of(titled: Mapping[str, Iterable[Entry]], ordered: str = "") -> tuple[Section, ...]:
    """Those with no entries are left out. `ordered` is the title of one whose order matters."""
    sections = (Section(title, tuple(entries), title == ordered) for title, entries in titled.items())
    return tuple(section for section in sections if section.entries)
