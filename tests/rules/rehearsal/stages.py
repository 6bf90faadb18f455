"""Small fights to rehearse."""

from rules.common.state import Settings
from rules.parsing import parse
from rules.registry import game_of
from rules.rehearsal.findings import findings_of
from rules.rehearsal.hp_search import Search
from rules.rehearsal.run import Progress, Run
from rules.rehearsal.stage import Entrant, line_up, set_stage

COMMAND, AIMHACK = game_of("command-1.4"), game_of("aimhack")


def brawler(name, hp, die=6):
    """All it does is Strike, once a turn."""
    stats = dict.fromkeys(["str", "mag", "def", "agl"], die)
    return {"name": name, "hp": hp, "stats": stats, "actions": 1, "reacts": False}


def lined_up(game, party, enemies, **settings):
    camps = ([Entrant(parse(sheet, game.npcs.type), npc=True) for sheet in camp] for camp in (party, enemies))
    return line_up(game, Settings(**settings), *camps)


def examples(game, **settings):
    """The game's example characters against its three strongest enemies."""
    party = [Entrant(sheet, npc=False) for sheet in game.books.examples()]
    enemies = [Entrant(sheet, npc=True) for sheet in game.npcs.examples()[-3:]]
    return line_up(game, Settings(**settings), party, enemies)


def rehearse(game, scene, fights=1_000, seed=1, chance=None, **staging):
    run = Run(game, set_stage(game, scene, **staging), Progress(seed, fights, chance and Search(chance)))
    while run.play_next():
        pass
    return findings_of(run, days_a_round=2)
