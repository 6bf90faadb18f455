import pytest

from rules.aimhack.game import GAMES
from tests.rules.common.playing import Table

(AIMHACK,) = GAMES
# 14 HP, and defences of 14, 13 and 13. The sword rolls d20+7.
SPELLSWORD = {
    "attributes": {"strength": 4, "dexterity": 3, "intelligence": 3},
    "skills": [
        {"name": "martial", "speciality": "sword", "attribute": "strength", "rank": 3},
        {"name": "stealth", "rank": 2},
        {"name": "magic", "speciality": "evocation", "rank": 2},
    ],
    "weapons": [{"name": "Sword", "damage": "1d6+1"}],
    "spells": [{"name": "Spark", "damage": "1d4"}, {"name": "Glow"}, {"name": "Frost", "prepared": False}],
}


def seated(ash=None, orc=None, **settings):
    table = Table(AIMHACK, SPELLSWORD, **{"order": "free", **settings})
    table.join("Ash", **ash or {})
    table.join("Bea")
    table.join("Orc", "foes", **orc or {})
    return table


def fighting(**changes):
    table = seated(**changes)
    table.gm.start_fight()
    return table


@pytest.fixture
def camp():
    return seated()


@pytest.fixture
def fight():
    return fighting()
