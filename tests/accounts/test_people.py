"""Moderators look after accounts."""

import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from accounts.roles import is_moderator, moderators
from tests.factories import ModeratorFactory, UserFactory


@pytest.fixture
def mog(db):
    return ModeratorFactory(username="Mog")


@pytest.fixture
def pip(db):
    return UserFactory(username="Pip Lantern")


def test_a_moderator_appoints_and_dismisses(mog, pip, client_for):
    client_for(mog).post(reverse("manage_person"), {"do": "appoint Pip Lantern"})
    assert is_moderator(pip)
    client_for(pip).post(reverse("manage_person"), {"do": "dismiss Mog"})
    assert moderators().get() == pip


@pytest.mark.parametrize("change", ["dismiss", "suspend"])
def test_the_last_moderator_stays(mog, api_for, change):
    assert "Appoint another first" in api_for(mog).post("/api/people/Mog/standing/", {"do": change}).text
    assert moderators().get() == mog


def test_suspension_stops_tokens_until_reinstated(mog, pip, api_for):
    bot = api_for(pip)
    api_for(mog).post("/api/people/pip lantern/standing/", {"do": "suspend"})
    assert bot.get("/api/me/").status_code == 401
    api_for(mog).post("/api/people/pip lantern/standing/", {"do": "reinstate"})
    assert bot.get("/api/me/").status_code == 200


def test_players_manage_nobody(mog, pip, client_for, api_for):
    answers = [
        client_for(pip).get(reverse("people")),
        client_for(pip).post(reverse("manage_person"), {"do": "reset Mog"}),
        api_for(pip).get("/api/people/"),
        api_for(pip).post("/api/people/Pip Lantern/standing/", {"do": "appoint"}),
        api_for(pip).post("/api/people/Mog/reset-link/"),
    ]
    assert {answer.status_code for answer in answers} == {403}


def test_a_moderators_reset_link_works_once(mog, pip, client_for, client):
    link = client_for(mog).post(reverse("manage_person"), {"do": "reset Pip Lantern"}, follow=True).context["link"]
    client.post(client.get(link).url, {"password1": "moths at midnight", "password2": "moths at midnight"})
    assert User.objects.get(pk=pip.pk).check_password("moths at midnight")
    assert "no longer works" in client_for(None).get(link, follow=True).text


def test_reloading_makes_no_second_reset_link(mog, pip, client_for):
    browser = client_for(mog)
    page = browser.post(reverse("manage_person"), {"do": "reset Pip Lantern"}).url
    shown, reloaded = browser.get(page).text, browser.get(page, follow=True).text
    assert "/reset/key/" in shown and "/reset/key/" not in reloaded and "shown only once" in reloaded


def test_a_moderator_who_is_dismissed_on_the_way_gets_no_reset_link(mog, pip, client_for):
    browser = client_for(mog)
    page = browser.post(reverse("manage_person"), {"do": "reset Pip Lantern"}).url
    mog.groups.clear()
    assert browser.get(page).status_code == 403


def test_people_are_searched_and_paged(mog, api_for, client_for, django_assert_max_num_queries):
    UserFactory.create_batch(30)
    first = api_for(mog).get("/api/people/?q=PLAYER").json()
    second = api_for(mog).get(first["next"]).json()
    assert (len(first["results"]), len(second["results"]), second["next"]) == (25, 5, None)
    browser = client_for(mog)
    with django_assert_max_num_queries(6):
        assert "page=2" in browser.get(reverse("people")).text
