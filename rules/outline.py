"""A sheet set out for reading. Its page, its exports and the moderator's diff are all drawn from this."""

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


class Section(Struct, frozen=True):
    title: str
    entries: tuple[Entry, ...]


class Outline(Struct, frozen=True):
    name: str
    subtitle: str
    figures: tuple[Figure, ...]
    sections: tuple[Section, ...]
