"""Uploaded pictures, on their way out in a transcript and back in."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator

import msgspec

from combat.forum.pictures import Prepared, path_of, prepare, read_picture
from combat.forum.transcripts.refusals import Room, reading
from combat.forum.transcripts.shelf import Shelves
from core.markup.html import with_pictures_inside
from core.markup.tokens import UPLOADED


def encoded(name: str) -> str:
    """Empty if it has been erased."""
    return b64encode(read_picture(name) or b"").decode()


class Embedder:
    """For one HTML file, which holds each picture once however many posts show it."""

    def __init__(self) -> None:
        self.embedded: set[str] = set()

    def __call__(self, html: str) -> str:
        return with_pictures_inside(html, self.first_time) if "<img" in html else html

    def first_time(self, name: str) -> str:
        if name in self.embedded:
            return ""
        self.embedded.add(name)
        return encoded(name)


def file_pictures(names: Iterable[str]) -> Iterator[str]:
    """The entries of a JSON object."""
    separator = "\n"
    for name in names:
        if data := encoded(name):
            yield f'{separator}"{name}":"{data}"'
            separator = ",\n"


class Arrivals:
    """A file's pictures get new names. Each is opened like any upload, when prose first shows it."""

    def __init__(self, shelves: Shelves, room: Room) -> None:
        self.shelves, self.room = shelves, room

    def renamed(self, text: str) -> str:
        return UPLOADED.sub(self.new_path, text) if "/pictures/" in text else text

    def new_path(self, found: re.Match[str]) -> str:
        if known := self.shelves.new_names.get(found["name"]):
            return path_of(known.decode())
        if (filed := self.shelves.filed_pictures.get(found["name"])) is None:
            return found[0]
        with reading("A picture"):
            name, webp = prepare(msgspec.json.decode(filed, type=bytes))
        self.room.take(len(webp))
        self.shelves.new_names[found["name"]], self.shelves.pictures[name] = name.encode(), webp
        return path_of(name)


def opened_pictures(shelves: Shelves) -> Iterator[Prepared]:
    return map(Prepared, shelves.pictures.names(), shelves.pictures.values())
