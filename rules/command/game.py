"""The Command System's rulesets, newest first."""

from rules.command.books.sheets import CommandBooks, CommandNpcs
from rules.command.editions import EDITIONS, Edition
from rules.command.fight.fights import CommandFights
from rules.system import Game


def game_for(edition: Edition) -> Game:
    return Game(
        edition.id, edition.name, "command", CommandBooks(edition), CommandNpcs(edition), CommandFights(edition)
    )


GAMES: tuple[Game, ...] = tuple(map(game_for, EDITIONS))
