"""Find a ruleset's reference, and a topic in it."""

from functools import cache, lru_cache
from importlib import import_module

from msgspec import Struct

from rules.reference.topics import Manual, Topic
from rules.registry import FAMILIES, find_game, house, is_house
from rules.system import Game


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


@lru_cache(maxsize=32)
def house_manual(game: Game) -> Manual:
    manual: Manual = import_module(f"rules.{game.family}.reference").house_manual(game)
    return manual


def find_manual(ruleset: str) -> Manual | None:
    game = find_game(ruleset) if is_house(ruleset) else None
    return house_manual(game) if game else manuals().get(ruleset.lower())


def house_manuals() -> list[Manual]:
    """For the house rules that the site offers."""
    return [house_manual(house.game(id)) for id in house.offered()]


def editions_of(*chosen: Manual) -> list[Manual]:
    """The first one's game: its house rules and its editions. An older version is there only if it is chosen."""
    houses = {each.ruleset: each for each in (*house_manuals(), *chosen) if each.base and each.game == chosen[0].game}
    return [*houses.values(), *shelves()[chosen[0].game]]


def listings() -> list[Listing]:
    return [
        Listing(each.ruleset, each.name, each.game, {id: topic.title for id, topic in each.topics.items()})
        for each in (*manuals().values(), *house_manuals())
    ]


def neighbour(manual: Manual) -> Manual:
    """The edition before it. For the oldest, the newest. For house rules, the one that they rest on."""
    if manual.base:
        return manuals()[manual.base]
    shelf = shelves()[manual.game]
    return shelf[([each.ruleset for each in shelf].index(manual.ruleset) + 1) % len(shelf)]


def editions_with(manual: Manual, topic: str) -> list[Manual]:
    return [edition for edition in editions_of(manual) if topic in edition.topics]


def related(manual: Manual, topic: Topic) -> list[Topic]:
    topics = manual.topics
    return [topics[id] for id in topic.see]
