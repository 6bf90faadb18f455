"""A transcript's sheets, which get new ids here. Only those in use are in memory."""

import hashlib
import secrets
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from characters import stored_sheets
from combat.forum.transcripts.shelf import Shelf, packed_row, unpacked_row
from combat.models import JoinedSheet
from rules.cache import SizedCache
from rules.problems import Refusal
from rules.storage import dump
from rules.system import Game


class Shelved(NamedTuple):
    npc: bool
    sheet: Any
    # Of its text, which stands for the memory that it takes.
    length: int


class ArrivingSheets(Mapping[str, Any]):
    """By their new ids."""

    def __init__(self, game: Game, shelf: Shelf) -> None:
        self.game, self.shelf = game, shelf
        self.key = secrets.token_bytes()
        self.find = SizedCache(megabytes=2, weigh=lambda entry: entry.length)(self.load)

    def add(self, filed_id: str, npc: bool, sheet: Any) -> JoinedSheet:
        row = JoinedSheet(id=self.digest(filed_id), npc=npc, sheet=dump(sheet))
        self.shelf[row.id] = packed_row(row)
        return row

    def digest(self, filed_id: str) -> str:
        return hashlib.blake2b(filed_id.encode(), digest_size=8, key=self.key).hexdigest()

    def new_id(self, filed_id: str) -> str:
        self.find(id := self.digest(filed_id))
        return id

    def load(self, id: str) -> Shelved:
        if (shelved := self.shelf.get(id)) is None:
            raise Refusal("It names a sheet that the file does not hold.")
        row = unpacked_row(JoinedSheet, shelved)
        kind = self.game.npcs if row.npc else self.game.books
        return Shelved(row.npc, stored_sheets.load(kind, row.sheet, row.format), len(row.sheet))

    def __getitem__(self, id: str) -> Any:
        return self.find(id).sheet

    def __iter__(self) -> Iterator[str]:
        return self.shelf.names()

    def __len__(self) -> int:
        return sum(1 for _ in self)
