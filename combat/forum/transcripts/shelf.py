"""Room on disk for what an import has read and not yet saved."""

import sqlite3
from collections.abc import Iterator
from itertools import count
from typing import Any, TypeVar

import msgspec
from django.db.models import Model

Key = int | str
Row = TypeVar("Row", bound=Model)
PUT = "INSERT INTO shelf VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value"


def packed_row(row: Model) -> bytes:
    return msgspec.msgpack.encode([getattr(row, field.attname) for field in row._meta.concrete_fields])


def unpacked_row(model: type[Row], packed: bytes) -> Row:
    return model(*msgspec.msgpack.decode(packed))


class Shelf:
    """Bytes by key, in the order that they came. SQLite erases them when it is closed or its process dies."""

    def __init__(self) -> None:
        self.database = sqlite3.connect("")
        self.database.executescript(
            "PRAGMA journal_mode=OFF; PRAGMA cache_size=-256; CREATE TABLE shelf (key PRIMARY KEY, value)"
        )
        self.numbers = count()

    def close(self) -> None:
        self.database.close()

    def __setitem__(self, key: Key, value: bytes) -> None:
        self.database.execute(PUT, (key, value))

    def __getitem__(self, key: Key) -> bytes:
        if (value := self.get(key)) is None:
            raise KeyError(key)
        return value

    def append(self, value: bytes) -> None:
        self[next(self.numbers)] = value

    def get(self, key: Key) -> bytes | None:
        return next(self.column("SELECT value FROM shelf WHERE key = ?", key), None)

    def names(self) -> Iterator[str]:
        return self.column("SELECT key FROM shelf ORDER BY rowid")

    def values(self) -> Iterator[bytes]:
        return self.column("SELECT value FROM shelf ORDER BY rowid")

    def values_by_falling_key(self) -> Iterator[bytes]:
        return self.column("SELECT value FROM shelf ORDER BY key DESC")

    def column(self, query: str, *arguments: Key) -> Iterator[Any]:
        return (row[0] for row in self.database.execute(query, arguments))


class Shelves:
    """All of one import's. Those of the file hold its JSON, and the others hold what will be saved."""

    def __init__(self) -> None:
        self.filed_posts, self.filed_steps, self.filed_sheets, self.filed_pictures = (Shelf() for _ in range(4))
        self.posts, self.steps, self.sheets, self.pictures, self.new_names, self.fates = (Shelf() for _ in range(6))

    def close(self) -> None:
        for shelf in vars(self).values():
            shelf.close()
