"""People keep their own settings and tokens."""

import re
from datetime import UTC, datetime

import pytest
from django.urls import reverse

from accounts.models import Profile, Token
from accounts.tokens import make_token
from tests.factories import PASSWORD, UserFactory

CHOICES = {"flavour": "smf", "markup": "bbcode", "away": "on"}


@pytest.fixture
def pip(client_for):
    user = UserFactory()
    user.browser = client_for(user)
    return user


@pytest.mark.parametrize("typed", ["America/New_York", "america/new_york", "new york"])
def test_preferences_are_saved(pip, typed):
    pip.browser.post(reverse("settings"), {**CHOICES, "time_zone": typed})
    saved = Profile.objects.values_list("time_zone", "flavour", "markup", "away", "email_notices").get()
    assert saved == ("America/New_York", "smf", "bbcode", True, False)


def test_an_unknown_time_zone_is_explained(pip):
    assert "not a time zone" in pip.browser.post(reverse("settings"), {**CHOICES, "time_zone": "Narnia"}).text
    assert not Profile.objects.exists()


def test_times_are_shown_in_the_readers_zone(pip):
    Profile.objects.create(user=pip, time_zone="Asia/Tokyo")
    make_token(pip)
    Token.objects.update(created=datetime(2030, 1, 1, 20, 0, tzinfo=UTC))
    assert "2 Jan 2030" in pip.browser.get(reverse("tokens")).text


def test_the_api_changes_only_the_preferences_it_is_given(pip, api_for):
    api_for(pip).patch("/api/me/", {"flavour": "phpbb"})
    preferences = api_for(pip).patch("/api/me/", {"away": True}).json()["preferences"]
    assert (preferences["flavour"], preferences["away"], preferences["email_notices"]) == ("phpbb", True, True)
    assert api_for(pip).patch("/api/me/", {"time_zone": "Narnia"}).json()["problems"][0]["path"] == "time_zone"


def test_a_token_is_shown_once_stored_hashed_and_revoked(pip, client):
    secret = re.search(r"tp_\w+", pip.browser.post(reverse("tokens"), {"name": "Dice bot"}, follow=True).text)[0]
    headers = {"Authorization": f"Token {secret}"}
    assert secret not in pip.browser.get(reverse("tokens")).text + str(Token.objects.values().get())
    assert client.get("/api/me/", headers=headers).status_code == 200
    pip.browser.post(reverse("revoke_token", args=[Token.objects.get().pk]))
    assert client.get("/api/me/", headers=headers).status_code == 401


def test_reloading_makes_no_second_token_and_the_secret_is_stored_nowhere(pip):
    made = pip.browser.post(reverse("tokens"), {"name": "Dice bot"})
    kept = str(dict(pip.browser.session)) + str(pip.browser.cookies)
    shown, reloaded = pip.browser.get(made.url).text, pip.browser.get(made.url).text
    assert "tp_" in shown and "tp_" not in reloaded + kept and Token.objects.count() == 1


def test_nobody_revokes_anothers_token(pip):
    make_token(UserFactory())
    assert pip.browser.post(reverse("revoke_token", args=[Token.objects.get().pk])).status_code == 404


def test_changing_email_takes_the_password_and_asks_for_confirmation(pip, mailoutbox):
    page = reverse("account_email")
    assert "not your password" in pip.browser.post(page, {"email": "new@example.org", "password": "guess"}).text
    pip.browser.post(page, {"email": "New@example.org", "password": PASSWORD})
    pip.browser.post(re.search(r"http://\S+", mailoutbox[0].body)[0])
    assert "new@example.org</strong> is confirmed" in pip.browser.get(page).text
