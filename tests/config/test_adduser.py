"""An operator makes accounts."""

import io

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db


def test_the_last_line_is_a_working_token(client, capsys):
    call_command("adduser", "Mog", "--moderator", "--token")
    token = capsys.readouterr().out.splitlines()[-1]
    account = client.get("/api/me/", headers={"Authorization": f"Token {token}"}).json()
    assert (account["name"], account["moderator"]) == ("Mog", True)


def test_a_password_can_be_piped_in(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(PASSWORD + "\n"))
    call_command("adduser", "Pip")
    assert User.objects.get().check_password(PASSWORD)


@pytest.mark.parametrize(("name", "why"), [("PIP", "taken"), ("a@b", "may also hold"), ("x" * 101, "100 characters")])
def test_a_bad_name_is_explained(name, why):
    UserFactory(username="Pip")
    with pytest.raises(CommandError, match=why):
        call_command("adduser", name, "--token")
