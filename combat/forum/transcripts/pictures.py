"""Uploaded pictures, on their way out in a transcript and back in."""

from base64 import b64encode
from collections.abc import Iterable, Iterator

from combat.forum.pictures import Prepared, prepare, read_picture
from core.limits import MEGABYTE
from core.markup.html import with_pictures_inside
from core.markup.tokens import UPLOADED
from rules.problems import Refusal

# An import opens each in a process of its own, which takes a few tenths of a second.
MOST_FILED = 100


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


def file_pictures(names: Iterable[str], room: int) -> Iterator[str]:
    """The entries of a JSON object, for as many as an import would take."""
    filed = 0
    for name in names:
        if filed < MOST_FILED and 0 < len(data := encoded(name)) < room - MEGABYTE:
            yield f'{"," * bool(filed)}\n"{name}":"{data}"'
            filed, room = filed + 1, room - len(data)


class Arrivals:
    """A file's pictures get new names, and are opened like any upload. None is kept until the rest has been checked."""

    def __init__(self, filed: dict[str, bytes]) -> None:
        if len(filed) > MOST_FILED:
            raise Refusal(f"A transcript holds at most {MOST_FILED} pictures.")
        self.prepared: dict[str, Prepared] = {name: prepare(data) for name, data in filed.items()}

    def renamed(self, text: str) -> str:
        if not self.prepared or "/pictures/" not in text:
            return text
        new_names = {old: each.name for old, each in self.prepared.items()}
        return UPLOADED.sub(lambda found: f"/pictures/{new_names.get(found['name'], found['name'])}.webp", text)
