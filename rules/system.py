"""What every game offers. A game reads only its arguments, and takes all its chance from the dice handed to it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules.common.fights import Fights
from rules.common.sheet_triggers import SheetTrigger
from rules.common.state import Settings
from rules.forms import Item, Page
from rules.outline import Outline
from rules.problems import Problem, Report

S = TypeVar("S")


class Sheets(ABC, Generic[S]):
    """One kind of sheet: a frozen struct with a `name`. Any draft fits the type; `check` judges it."""

    type: type[S]
    # What the game calls it, such as "command book".
    noun: str
    # The game that it belongs to, which sets this.
    game: "Game"
    # In a game where posts earn advancements, how many earn one. Its sheets keep their count as `posts`.
    posts_per_advancement = 0

    @abstractmethod
    def blank(self, name: str) -> S:
        """A sensible start for the builder."""

    @abstractmethod
    def check(self, sheet: S) -> Report:
        """All that is wrong with it, worded so that its player can put it right."""

    @abstractmethod
    def outline(self, sheet: S) -> Outline: ...

    @abstractmethod
    def pages(self, sheet: S) -> Sequence[Page]: ...

    @abstractmethod
    def form(self, sheet: S, page: str) -> Sequence[Item]: ...

    def edit(self, sheet: S, path: str, change: Callable[[S], S]) -> S:
        """Make a builder's `change`, which sets, adds to, moves or removes what is at `path`."""
        return self.follow_edit(sheet, change(sheet))

    def follow_edit(self, before: S, after: S) -> S:
        """Carry a builder's edit through the sheet, as when a renamed command is in the deck."""
        return after

    def rebuilt(self, approved: S, revised: S) -> list[str]:
        """What a revision takes away or alters, as sentences. Empty if it only adds or rewords."""
        return []

    def grants(self, sheet: S) -> list[str]:
        """What only a moderator can give, which approving this sheet would grant."""
        return []

    def adopt(self, sheet: S, source: "Sheets[S]") -> tuple[S, list[Problem]]:
        """Move a sheet here from another edition of the game, and list what that changes."""
        return sheet, []

    def suited(self, sheet: S, settings: Settings) -> S:
        """A blank or ready-made sheet, made fit for an encounter with these settings."""
        return sheet

    def why_not_suited(self, sheet: S, settings: Settings) -> str:
        """What keeps it out of an encounter with these settings, and how to put that right."""
        return ""

    def read_page(self, html: str) -> list[tuple[S, list[Problem]]]:
        """The sheets on a page in a template that the game's players use, each with what still needs a choice."""
        return []

    def triggers(self, sheet: S) -> Sequence[SheetTrigger]:
        """Those that travel with an NPC."""
        return ()

    def forms(self, sheet: S) -> Sequence[S]:
        """The other sheets that its triggers can summon, or change it to."""
        return ()

    def examples(self) -> Sequence[S]:
        """Ready-made sheets that ship with the site."""
        return ()


class SharedSheets(Sheets[S]):
    """For a game whose characters and NPCs have one type of sheet."""

    def __init__(self, *, npc: bool) -> None:
        self.npc = npc
        self.noun = "NPC" if npc else "character sheet"


@dataclass(frozen=True, eq=False)
class Game:
    """A ruleset. Editions of one game share a `family`, and books can move between them."""

    id: str
    name: str
    family: str
    books: Sheets[Any]
    npcs: Sheets[Any]
    fights: Fights[Any]

    def __post_init__(self) -> None:
        self.books.game = self.npcs.game = self
