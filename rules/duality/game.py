"""The Duality System."""

from rules.duality.fights import DualityFights
from rules.duality.sheets import DualitySheets
from rules.system import Game

GAMES = (
    Game("duality", "Duality System", "duality", DualitySheets(npc=False), DualitySheets(npc=True), DualityFights()),
)
