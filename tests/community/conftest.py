import pytest

from tests.factories import ModeratorFactory


@pytest.fixture
def moderator(table):
    user = ModeratorFactory()
    user.api, user.browser = table.api_for(user), table.client_for(user)
    return user
