"""AIMhack."""

from rules.aimhack.fights import AimhackFights
from rules.aimhack.sheets import AimhackSheets
from rules.system import Game

GAMES = (Game("aimhack", "AIMhack", "aimhack", AimhackSheets(npc=False), AimhackSheets(npc=True), AimhackFights()),)
