import pytest

from tests.combat.pace.clockwork import Clock


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    return Clock(monkeypatch)
