"""The cast: Ana plays, Ben is another player, and Mod moderates."""

import pytest

from characters import approval
from tests.characters.cast import PIP
from tests.characters.factories import BookFactory
from tests.factories import ModeratorFactory, UserFactory


@pytest.fixture
def ana(db):
    return UserFactory(username="Ana")


@pytest.fixture
def ben(db):
    return UserFactory(username="Ben")


@pytest.fixture
def mod(db):
    return ModeratorFactory(username="Mod")


@pytest.fixture
def pip(ana):
    """Ana's legal draft."""
    return BookFactory(owner=ana, data=PIP)


@pytest.fixture
def waiting(pip):
    approval.submit(pip)
    return pip


@pytest.fixture
def approved(waiting, mod):
    approval.approve(mod, waiting, 1, {})
    return waiting
