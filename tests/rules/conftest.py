"""Command System fights for the rules tests."""

import pytest

from tests.rules.command.fight.table import CommandTable


@pytest.fixture
def stage():
    """Starts a fight with changes to the cast or the settings, as in `stage(ash={"hp": 5}, order="sides")`."""
    return CommandTable


@pytest.fixture
def fight():
    """Ash and Bea against Orc and Imp: 30 HP, 10 IP and d10s all round, in free order."""
    return CommandTable()
