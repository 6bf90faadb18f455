"""Stored states and sheets as the scenes that the rules take."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from characters import stored_sheets
from combat.models import Encounter, JoinedSheet, Step
from combat.states import state_at
from rules.cache import SizedCache
from rules.common.state import Scene
from rules.formats import upgraded
from rules.storage import codec_of
from rules.system import Game


class Joined(NamedTuple):
    sheet: Any
    portrait: str
    # Of its stored text, which stands for the memory that it takes.
    length: int


@SizedCache(megabytes=5, weigh=lambda entry: entry.length)
def joined(game: Game, sheet_id: str) -> Joined:
    """A joined sheet never changes and its id is never used again, so this is never stale."""
    row = JoinedSheet.objects.get(id=sheet_id)
    sheet = stored_sheets.load(game.npcs if row.npc else game.books, row.sheet, row.format)
    return Joined(sheet, row.portrait, len(row.sheet))


class StoredSheets(Mapping[str, Any]):
    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.game = encounter.game

    def __getitem__(self, sheet_id: str) -> Any:
        return joined(self.game, sheet_id).sheet

    def __iter__(self) -> Iterator[str]:
        return iter(self.encounter.sheets.values_list("id", flat=True))

    def __len__(self) -> int:
        return self.encounter.sheets.count()


def scene_of(encounter: Encounter) -> Scene[Any]:
    """As it stands. It holds every secret: pages go through `visibility`."""
    return scene_from(encounter, encounter.state)


def scene_after(encounter: Encounter, step: Step) -> Scene[Any]:
    return scene_from(encounter, upgraded("state", step.state, step.format))


def scene_at(encounter: Encounter, seq: int) -> Scene[Any]:
    """After the last step up to `seq`."""
    stored = state_at(encounter.id, seq)
    return scene_from(encounter, upgraded("state", *stored) if stored else encounter.opening)


def scene_from(encounter: Encounter, state: str) -> Scene[Any]:
    """`state` is in today's format."""
    return Scene(codec_of(encounter.game.fights).states.decode(state), StoredSheets(encounter))
