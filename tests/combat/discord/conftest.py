import pytest

from combat.automation.jobs import sweep
from combat.models import Encounter
from tests.accounts.notices.conftest import channel, push_service  # noqa: F401 - so that no test here can reach Discord
from tests.accounts.notices.discord import BOT_TOKEN
from tests.combat.automation.conftest import clock  # noqa: F401
from tests.combat.automation.notices.conftest import told  # noqa: F401
from tests.combat.discord.players import KEY, Player


@pytest.fixture
def bot(settings, db):
    settings.DISCORD_PUBLIC_KEY, settings.DISCORD_BOT_TOKEN = KEY.public_key().public_bytes_raw().hex(), BOT_TOKEN


@pytest.fixture
def catch_up(run_tasks):
    """`catch_up()` does all that the background workers would."""

    def work():
        run_tasks()
        for id in Encounter.objects.values_list("id", flat=True):
            sweep(id)
        run_tasks()

    return work


@pytest.fixture
def ash(bot, table):
    return Player(table.ash.user)


@pytest.fixture
def bea(bot, table):
    return Player(table.bea.user)


@pytest.fixture
def gm(bot, table):
    return Player(table.gm.user)
