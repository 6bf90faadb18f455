from rules.system import Game

GAMES: tuple[Game, ...] = ()
