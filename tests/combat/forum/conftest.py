import pytest

from tests.combat.forum.imports import set_fight


@pytest.fixture
def fight(set_table):
    return set_fight(set_table)
