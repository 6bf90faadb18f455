import pytest

from tests.combat.automation.clockwork import Clock


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    return Clock(monkeypatch)
