"""What every game offers. A game reads only its arguments, and takes all its chance from the dice handed to it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules.common import order
from rules.common.board import Card, Pool
from rules.common.events import Event
from rules.common.intents import Intent, Join, Post
from rules.common.lines import Line
from rules.common.menu import Option
from rules.common.play import Play
from rules.common.state import C, Scene, Settings, State, Viewer
from rules.common.wording import Reader
from rules.fields import Choice
from rules.forms import Item, Page
from rules.outline import Outline
from rules.problems import Problem, Refusal, Report

S = TypeVar("S")


class Sheets(ABC, Generic[S]):
    """One kind of sheet: a frozen struct with a `name`. Any draft fits the type; `check` judges it."""

    type: type[S]
    # What the game calls it, such as "command book".
    noun: str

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

    def examples(self) -> Sequence[S]:
        """Ready-made sheets that ship with the site."""
        return ()


class Fights(ABC, Generic[C]):
    """A game's own part of an encounter. `rules.engine` runs the part that all games share around it."""

    combatant: type[C]
    intents: tuple[type[Intent], ...]
    events: tuple[type[Event], ...]
    # The names of the settings that matter in this game.
    settings: tuple[str, ...]
    has_turns = True
    gm_title = "GM"

    @abstractmethod
    def enter(self, play: Play[C], join: Join) -> C:
        """The combatant for a joining sheet. `place_of(join)` gives the fields that all games share."""

    @abstractmethod
    def refit(self, play: Play[C], one: C, earlier: Any) -> None:
        """`one.sheet` now names a newer sheet than `earlier`."""

    @abstractmethod
    def act(self, play: Play[C], intent: Intent) -> None:
        """Carry out one of the game's own intents, or EndTurn. Every refusal comes before any roll."""

    @abstractmethod
    def options(self, scene: Scene[C], one: C, viewer: Viewer) -> list[Option]: ...

    @abstractmethod
    def card(self, scene: Scene[C], one: C, viewer: Viewer) -> Card:
        """Built from what this viewer may know, and nothing else."""

    @abstractmethod
    def word(self, event: Event, reader: Reader) -> Line | None:
        """One of the game's own events. This never runs a rule, so that a fix cannot change an old fight."""

    @abstractmethod
    def pools(self, scene: Scene[C], one: C) -> Sequence[Pool]:
        """Every number that the GM can adjust."""

    @abstractmethod
    def set_pool(self, play: Play[C], one: C, pool: str, value: int) -> None:
        """The pool exists and the value is in range."""

    def conditions(self, scene: Scene[C]) -> Sequence[Choice]:
        """The conditions that the GM can give or end."""
        return ()

    def set_condition(self, play: Play[C], one: C, condition: str, turns: int) -> None:
        raise Refusal("This game has no conditions.", "condition")

    def gm_options(self, scene: Scene[C]) -> list[Option]:
        """The game's own steps that have no actor."""
        return []

    def waiting_on(self, state: State[C]) -> list[C]:
        return order.waiting_on(state)

    def waits_on_gm(self, state: State[C]) -> bool:
        """Whether something needs the GM's own answer, apart from the turns of the GM's combatants."""
        return False

    def on_join(self, play: Play[C], one: C) -> None:
        """It has joined the encounter, and stands on its side."""

    def on_start(self, play: Play[C]) -> None:
        """A fight has begun."""

    def on_end(self, play: Play[C]) -> None:
        """The fight has ended."""

    def on_leave(self, play: Play[C], one: C) -> None:
        """It has left the encounter."""

    def on_post(self, play: Play[C], one: C, post: Post) -> None:
        """It has made a plain post, in character."""


def place_of(join: Join) -> dict[str, Any]:
    return {name: getattr(join, name) for name in ("id", "name", "side", "sheet", "npc", "hidden")}


@dataclass(frozen=True, eq=False)
class Game:
    """A ruleset. Editions of one game share a `family`, and books can move between them."""

    id: str
    name: str
    family: str
    books: Sheets[Any]
    npcs: Sheets[Any]
    fights: Fights[Any]
