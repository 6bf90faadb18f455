import pytest
from allauth.account.models import EmailAddress

from tests.accounts.notices.discord import local_discord
from tests.accounts.notices.push_service import local_push_service
from tests.factories import ModeratorFactory, UserFactory


@pytest.fixture(autouse=True)
def channel(monkeypatch):
    with local_discord(monkeypatch) as channel:
        yield channel


@pytest.fixture
def push_service(settings, monkeypatch):
    with local_push_service(settings, monkeypatch) as service:
        yield service


def confirm(user):
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    return user


@pytest.fixture
def alder(db):
    return confirm(UserFactory(username="alder"))


@pytest.fixture
def birch(db):
    return confirm(UserFactory(username="birch"))


@pytest.fixture
def warden(db):
    return ModeratorFactory(username="warden")
