"""A player's command book. Any draft fits these types; checking it is another matter."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from rules.command.conditions import STANDARD
from rules.command.fighter import Commands, Stats
from rules.command.names import mark_id
from rules.command.style_language import Style
from rules.command.terms import Stat
from rules.limits import Count, Description, Name, Names, Note

Tier = Literal["novice", "intermediate", "advanced"]
AdvancementType = Literal[
    "hp",
    "ip",
    "deck",
    "command",
    "provision",
    "stat",
    "mastered_command",
    "affinity",
    "provision_die",
    "mastered_provision",
    "style",
    "signature",
    "key_item",
    "resistance",
]


class Bio(Struct, frozen=True, forbid_unknown_fields=True, rename={"calling": "class"}):
    title: Note = ""
    calling: Note = ""
    role: Note = ""
    alignment: Note = ""
    origin: Note = ""
    notes: Description = ""


class Affinity(Struct, frozen=True, forbid_unknown_fields=True):
    weak: Name = ""
    resist: Name = ""

    def __post_init__(self) -> None:
        force_setattr(self, "weak", STANDARD.term_id(self.weak))
        force_setattr(self, "resist", STANDARD.term_id(self.resist))


class Advancement(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Which of the other fields matter depends on `type`."""

    type: AdvancementType
    critical: bool = False
    stat: Stat | None = None
    weak: Name = ""
    resist: Name = ""
    name: Name = ""

    def __post_init__(self) -> None:
        if self.weak or self.resist:
            force_setattr(self, "weak", STANDARD.term_id(self.weak))
            force_setattr(self, "resist", STANDARD.term_id(self.resist))


class Book(Struct, frozen=True, forbid_unknown_fields=True):
    """`stats` are the dice at creation. Mirage commands sit in `commands` and `deck` beside the others."""

    name: Name = ""
    bio: Bio = Bio()
    tier: Tier = "novice"
    posts: Count = 0
    stats: Stats = Stats(strength=10)
    free_affinity: Affinity = Affinity()
    starting_provision: bool = False
    advancements: Annotated[tuple[Advancement, ...], Meta(max_length=100)] = ()
    # A Mark is listed once for each of its ranks.
    marks: Names = ()
    mark_notes: Annotated[dict[Name, Description], Meta(max_length=20)] = {}
    style: Style | None = None
    commands: Commands = ()
    provisions: Commands = ()
    deck: Names = ()

    def __post_init__(self) -> None:
        force_setattr(self, "name", self.name.strip())
        force_setattr(self, "marks", tuple(filter(None, map(mark_id, self.marks))))
        force_setattr(self, "mark_notes", {mark_id(mark): note for mark, note in self.mark_notes.items() if note})
        force_setattr(self, "deck", tuple(filter(None, map(str.strip, self.deck))))
