"""The shared table is tested through AIMhack, where a combatant is down at 0 Stamina."""

import pytest

from tests.rules.aimhack.conftest import AIMHACK
from tests.rules.common.playing import Table


def started(**settings):
    table = Table(AIMHACK, **settings)
    for name, side in ("Ash", "heroes"), ("Orc", "foes"), ("Bea", "heroes"), ("Imp", "foes"):
        table.join(name, side)
    table.gm.start_fight()
    return table


def fell(table, *fallen):
    table.gm.adjust(*fallen, stamina=0, reason="Felled")


def revive(table, one):
    table.gm.adjust(one, stamina=1, reason="Revived")


@pytest.fixture
def table():
    return started()
