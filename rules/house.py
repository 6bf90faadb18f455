"""House rules: a numbered, unchanging version on top of an edition. A game that allows them has a `house` package."""

from abc import abstractmethod
from collections.abc import Mapping
from hashlib import sha256
from importlib import import_module
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from rules.formats import FORMAT
from rules.limits import NUMBER, Name
from rules.problems import Refusal
from rules.registry import HOUSE, games
from rules.system import Game, Sheets

S = TypeVar("S")

# The games that have a `house.sheets` module, which lists its `SHEETS` by edition.
FAMILIES = ("command",)
LONGEST_NAME = 60


class HouseRules(Struct, frozen=True, kw_only=True):
    """One version, as it is stored, exported, and carried in a transcript."""

    turnpost: Literal["house rules"]
    format: int = FORMAT
    base: Name
    name: Annotated[str, Meta(max_length=LONGEST_NAME)]
    version: Annotated[int, Meta(ge=1, le=NUMBER)]
    changes: dict[str, Any]

    @property
    def id(self) -> str:
        """It follows from the content, so it is the same on every site and nothing cached under it goes stale."""
        content = msgspec.json.encode([self.name, self.version, self.changes], order="sorted")
        return f"{self.base}{HOUSE}{sha256(content).hexdigest()[:16]}"

    @property
    def title(self) -> str:
        return f"{self.name} (version {self.version})"

    def sheet(self) -> Any:
        return sheets_for(self.base).read(self.name, self.changes)

    def game(self) -> Game:
        return sheets_for(self.base).game_for(self.sheet(), self.id, self.title)

    def differences(self) -> list[str]:
        """From its edition."""
        return sheets_for(self.base).differences(self.sheet(), games()[self.base])


class HouseSheets(Sheets[S]):
    """House rules for one edition, as a sheet with a `name` and `changes`, so that the builder can edit them."""

    noun = "house rules"

    @abstractmethod
    def read(self, name: str, changes: Mapping[str, Any]) -> S: ...

    @abstractmethod
    def changes_of(self, sheet: S) -> dict[str, Any]:
        """As plain data, without what only repeats the edition."""

    @abstractmethod
    def on_top_of(self, sheet: S, earlier: S) -> S:
        """With all that `earlier` changes and this does not."""

    @abstractmethod
    def game_for(self, sheet: S, id: str, name: str) -> Game: ...

    @abstractmethod
    def differences(self, sheet: S, other: Game) -> list[str]:
        """How it differs from another ruleset of the same game, in sentences."""


def bases() -> dict[str, HouseSheets[Any]]:
    """The editions that can have house rules."""
    modules = (import_module(f"rules.{family}.house.sheets") for family in FAMILIES)
    return {id: sheets for module in modules for id, sheets in module.SHEETS.items()}


def sheets_for(base: str) -> HouseSheets[Any]:
    if sheets := bases().get(base):
        return sheets
    cause = f"{games()[base].name} cannot have house rules" if base in games() else f"There is no edition “{base[:40]}”"
    raise Refusal(
        f"{cause}. Choose from {', '.join(each.name for id, each in games().items() if id in bases())}.", "base"
    )
