import pytest

from rules.duality.game import GAMES
from tests.rules.common.playing import Table

(DUALITY,) = GAMES
LOCKSMITH = {"focuses": {"ego": 3, "body": 5, "wits": 7}, "interests": {"locks": 2, "old maps": 1}}


@pytest.fixture
def table():
    table = Table(DUALITY, LOCKSMITH)
    table.join("Ash")
    table.join("Bea")
    return table
