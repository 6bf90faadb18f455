"""What a fight needs of a sheet. An enemy's sheet is this; a command book works out to it."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import force_setattr

from rules.command.commands import Command
from rules.command.conditions import STANDARD
from rules.command.style_language import Style
from rules.command.terms import Stat
from rules.common.sheet_triggers import SheetTriggers
from rules.limits import FORMS, Count, Description, Name, Names, Number

MOST_COMMANDS = 40
Commands = Annotated[tuple[Command, ...], Meta(max_length=MOST_COMMANDS)]


class Stats(Struct, frozen=True, forbid_unknown_fields=True):
    strength: Number = field(default=8, name="str")
    magic: Number = field(default=8, name="mag")
    defense: Number = field(default=8, name="def")
    agility: Number = field(default=8, name="agl")

    def die(self, stat: Stat) -> int:
        return self.dice()[stat]

    def dice(self) -> dict[Stat, int]:
        return {"str": self.strength, "mag": self.magic, "def": self.defense, "agl": self.agility}

    @property
    def best(self) -> Stat:
        return max(self.dice(), key=self.die)


class Npc(Struct, frozen=True, forbid_unknown_fields=True):
    """An enemy or an NPC ally. It has no deck to choose, and can use every command that it has.

    With no `actions` it is a thing. `forms` are the sheets that its `triggers` summon, or change it to.
    """

    name: Name = ""
    notes: Description = ""
    hp: Count = 30
    ip: Count = 10
    stats: Stats = Stats()
    weak: Names = ()
    resist: Names = ()
    actions: Count = 2
    reacts: bool = True
    commands: Commands = ()
    provisions: Commands = ()
    style: Style | None = None
    immune: Names = ()
    absorb: Names = ()
    triggers: SheetTriggers = ()
    forms: "Annotated[tuple[Npc, ...], Meta(max_length=FORMS)]" = ()

    def __post_init__(self) -> None:
        force_setattr(self, "name", self.name.strip())
        for affinity in ("weak", "resist", "immune", "absorb"):
            force_setattr(self, affinity, tuple(filter(None, map(STANDARD.term_id, getattr(self, affinity)))))


class Fighter(Struct, frozen=True, kw_only=True):
    """A sheet with every advancement counted in. `weak` and `resist` hold elements and conditions alike."""

    hp: int
    ip: int
    stats: Stats
    weak: frozenset[str]
    resist: frozenset[str]
    actions: int = 2
    reacts: bool = True
    commands: dict[str, Command]
    # The starting deck, Mirage commands included, and the slots that each command takes.
    deck: tuple[str, ...]
    slots: dict[str, int]
    deck_slots: int
    provisions: dict[str, Command]
    ip_cost: dict[str, int]
    provision_die: int = 6
    style: Style | None = None
    # Each Mark of Mastery's id and rank.
    marks: dict[str, int] = {}

    def slots_for(self, deck: Iterable[str], mirage: bool = False) -> int:
        """What these commands take of the deck or, with `mirage`, of the Extra Deck."""
        return sum(self.slots[name] for name in deck if self.commands[name].mirage == mirage)
