"""Find a ruleset's reference, and a topic in it."""

from functools import cache
from importlib import import_module

from msgspec import Struct

from rules.reference.topics import Manual, Topic
from rules.registry import FAMILIES


class Listing(Struct, frozen=True):
    """`topics` holds each topic's title by its id."""

    ruleset: str
    name: str
    game: str
    topics: dict[str, str]


@cache
def manuals() -> dict[str, Manual]:
    """By ruleset id, each game's newest edition first."""
    return {each.ruleset: each for family in FAMILIES for each in import_module(f"rules.{family}.reference").MANUALS}


@cache
def shelves() -> dict[str, list[Manual]]:
    """Each game's editions, by the game's name."""
    found: dict[str, list[Manual]] = {}
    for manual in manuals().values():
        found.setdefault(manual.game, []).append(manual)
    return found


def listings() -> list[Listing]:
    return [
        Listing(each.ruleset, each.name, each.game, {id: topic.title for id, topic in each.topics.items()})
        for each in manuals().values()
    ]


def neighbour(manual: Manual) -> Manual:
    """The edition before it. For the oldest, the newest."""
    shelf = shelves()[manual.game]
    return shelf[([each.ruleset for each in shelf].index(manual.ruleset) + 1) % len(shelf)]


def editions_with(manual: Manual, topic: str) -> list[Manual]:
    return [edition for edition in shelves()[manual.game] if topic in edition.topics]


def related(manual: Manual, topic: Topic) -> list[Topic]:
    topics = manual.topics
    return [topics[id] for id in topic.see]
