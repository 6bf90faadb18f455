"""Ruleset id -> game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from rules.problems import Refusal
from rules.system import Game

# Each of these has a `game` module that lists its `GAMES`.
FAMILIES = ("command", "aimhack", "duality")
# The id of a version of house rules is its edition's, this sign, and a digest.
HOUSE = "_"


@dataclass
class HouseSource:
    """The site hands over its house rules here, since the rules read no database."""

    # Raises KeyError for an id that it lacks.
    game: Callable[[str], Game] = dict[str, Game]().__getitem__
    # The ids that menus offer.
    offered: Callable[[], Sequence[str]] = tuple


house = HouseSource()


@cache
def games() -> dict[str, Game]:
    """The rulebooks' own, without any house rules."""
    return {game.id: game for family in FAMILIES for game in import_module(f"rules.{family}.game").GAMES}


def find_game(ruleset: str) -> Game | None:
    id = ruleset.strip().lower()
    try:
        return house.game(id) if is_house(id) else games()[id]
    except KeyError:
        return None


def game_of(ruleset: str) -> Game:
    if game := games().get(ruleset) or find_game(ruleset):
        return game
    raise Refusal(f"There is no ruleset “{ruleset[:40]}”. Choose from {', '.join(games())}.", "ruleset")


def offered_games() -> list[Game]:
    """For a menu: the site's house rules, and then the rulebooks'."""
    return [*map(house.game, house.offered()), *games().values()]


def is_house(ruleset: str) -> bool:
    return HOUSE in ruleset


def edition_of(ruleset: str) -> str:
    """The ruleset that house rules rest on. Any other is its own."""
    return ruleset.partition(HOUSE)[0]


def are_kindred(one: str, other: str) -> bool:
    """Whether a sheet made for one may be played under the other, if it is legal there."""
    if is_house(one) and is_house(other):
        return games()[edition_of(one)].family == games()[edition_of(other)].family
    return edition_of(one) == edition_of(other)
