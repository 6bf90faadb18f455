"""People sign up and sign in with Discord."""

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.urls import reverse

from tests.accounts.discord_login import local_discord_login, way_back
from tests.accounts.notices.conftest import confirm
from tests.factories import UserFactory

pytestmark = pytest.mark.usefixtures("open_signup")


@pytest.fixture(autouse=True)
def discord(db, monkeypatch):
    with local_discord_login(monkeypatch) as server:
        yield server


def come_from_discord(browser, query="", **options):
    to_discord = browser.post(reverse("discord_login") + query, **options).url
    return browser.get(way_back(to_discord), follow=True, **options)


def choose(browser, name, email="dot@example.org"):
    return browser.post(reverse("socialaccount_signup"), {"username": name, "email": email})


@pytest.mark.parametrize("on_discord", [".dot.", "dot"])
def test_a_newcomer_chooses_their_name_once(client, client_for, discord, on_discord):
    discord.person["username"] = on_discord
    UserFactory(username="Pip")
    page = come_from_discord(client, "?next=/rules/").text
    assert "Choose your name" in page and User.objects.count() == 1
    assert "starts with a letter" in choose(client, ".dot.").text and "is taken" in choose(client, "pip").text
    assert choose(client, "Dot Matrix").url == "/rules/"
    come_from_discord(phone := client_for(None))
    assert get_user(client).username == get_user(phone).username == "Dot Matrix"


@pytest.mark.parametrize(
    ("typed", "kept", "links"),
    [
        ("dot@example.org", [("dot@example.org", True)], 0),
        ("b@example.org", [("b@example.org", False)], 1),
        ("", [], 0),
    ],
)
def test_the_address_is_the_one_typed_and_discord_vouches_only_for_its_own(client, mailoutbox, typed, kept, links):
    come_from_discord(client)
    choose(client, "Dot", typed)
    assert (get_user(client).email, len(mailoutbox)) == (typed, links)
    assert list(EmailAddress.objects.values_list("email", "verified")) == kept


def test_discord_does_not_open_or_take_the_address_of_another_account(client):
    pip = confirm(UserFactory(email="dot@example.org"))
    come_from_discord(client)
    choose(client, "Dot")
    assert get_user(client).username == "Dot" and EmailAddress.objects.get(verified=True).user == pip


def test_the_way_back_ignores_the_host_header(client, discord, settings):
    headers = {"Host": "localhost:4444"}
    back = way_back(client.post(reverse("discord_login"), headers=headers).url)
    client.get(back, headers=headers)
    assert (
        back.split("?")[0] == discord.asked["redirect_uri"] == f"{settings.SITE_URL}/accounts/discord/login/callback/"
    )


def test_a_member_connects_and_disconnects_discord(client_for):
    pip, page = UserFactory(), reverse("socialaccount_connections")
    browser = client_for(pip)
    assert "Connect Discord" in browser.get(page).text
    assert "You can now sign in with Discord" in come_from_discord(browser, "?process=connect").text
    answer = browser.post(page, {"account": pip.socialaccount_set.get().pk}, follow=True)
    assert "no longer signs you in" in answer.text and not pip.socialaccount_set.exists()
