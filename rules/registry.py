"""Ruleset id -> game."""

from functools import cache
from importlib import import_module

from rules.problems import Refusal
from rules.system import Game

# Each of these has a `game` module that lists its `GAMES`.
FAMILIES = ("command", "aimhack", "duality")


@cache
def games() -> dict[str, Game]:
    return {game.id: game for family in FAMILIES for game in import_module(f"rules.{family}.game").GAMES}


def game_of(ruleset: str) -> Game:
    try:
        return games()[ruleset.strip().lower()]
    except KeyError:
        raise Refusal(f"There is no ruleset “{ruleset[:40]}”. Choose from {', '.join(games())}.", "ruleset") from None
