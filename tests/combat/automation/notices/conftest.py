import pytest

from combat.automation.notices.sweep import announce
from tests.accounts.notices.conftest import channel  # noqa: F401 - so that no test here can reach Discord


@pytest.fixture
def told(table):
    """`told(person)` sweeps the encounter, and gives that person's notices, oldest first."""

    def notices(person):
        announce(table.id)
        return [notice["text"] for notice in reversed(person.api.get("/api/notices/").json()["results"])]

    return notices
