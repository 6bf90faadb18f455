"""People sign up, sign in and get back in."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone

from accounts.backend import AccountBackend
from accounts.first_moderator import make_link
from accounts.models import Profile, profile_of
from accounts.roles import is_moderator, moderators, suspend
from config import settings as real_settings
from tests.accounts.notices.conftest import confirm
from tests.factories import PASSWORD, ModeratorFactory, UserFactory

pytestmark = pytest.mark.usefixtures("open_signup")


def sign_up(client, name, at=None):
    return client.post(
        at or reverse("account_signup"), {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    )


def sign_in(client, name, password=PASSWORD, **options):
    return client.post(reverse("account_login"), {"login": name, "password": password}, **options)


def is_signed_in(client):
    return client.get(reverse("settings")).status_code == 200


def test_signing_up_needs_no_email(client):
    sign_up(client, "Pip O'Lantern")
    assert get_user(client).username == "Pip O'Lantern"


@pytest.mark.parametrize(("taken", "wanted"), [("Pip", "pIP"), ("Éowyn", "éOWYN")])
def test_a_name_is_taken_in_every_letter_case(client, taken, wanted):
    UserFactory(username=taken)
    assert "That name is taken" in sign_up(client, wanted).text


@pytest.mark.parametrize("typed", ["Émile", "éMILE", " Émile ", "EMILE@Example.org"])
def test_sign_in_by_name_or_email_in_any_case(client, typed):
    UserFactory(username="Émile", email="emile@example.org")
    sign_in(client, typed)
    assert is_signed_in(client)


def test_a_guesser_locks_out_only_themselves(client_for, settings):
    settings.ACCOUNT_RATE_LIMITS, settings.TRUSTED_PROXIES = real_settings.ACCOUNT_LIMITS, 1
    pip, guesser, owner = UserFactory(), client_for(None), client_for(None)
    for guess in range(12):
        answer = sign_in(guesser, pip.username, "wrong", headers={"X-Forwarded-For": f"10.0.0.{guess}, 192.0.2.1"})
    assert "Too many wrong passwords" in answer.text
    sign_in(owner, pip.username, headers={"X-Forwarded-For": "192.0.2.2"})
    assert is_signed_in(owner)


def test_a_flood_of_reset_emails_is_stopped(client, settings, mailoutbox, run_tasks):
    settings.ACCOUNT_RATE_LIMITS = real_settings.ACCOUNT_LIMITS
    pip = confirm(UserFactory())
    answers = [client.post(reverse("account_reset_password"), {"email": pip.email}) for _ in range(11)]
    run_tasks()
    assert (len(mailoutbox), answers[-1].status_code) == (10, 429)
    assert "too many tries" in answers[-1].text


def test_a_password_is_reset_by_email(client, mailoutbox, run_tasks):
    pip = confirm(UserFactory())
    client.post(reverse("account_reset_password"), {"email": pip.email.upper()})
    run_tasks()
    form = client.get(re.search(r"http://\S+", mailoutbox[0].body)[0]).url
    client.post(form, {"password1": "a new lantern", "password2": "a new lantern"})
    assert User.objects.get().check_password("a new lantern")


def test_a_site_without_mail_says_so(client, settings):
    settings.EMAIL_ENABLED = False
    page = client.get(reverse("account_reset_password")).text
    assert "does not send email" in page
    assert 'name="email"' not in page


def test_a_mail_server_that_is_down_is_reported(client, monkeypatch):
    def fail(*args, **options):
        raise ConnectionRefusedError

    monkeypatch.setattr("django.core.mail.backends.locmem.EmailBackend.open", fail)
    page = client.post(reverse("account_reset_password"), {"email": confirm(UserFactory()).email}, follow=True)
    assert "could not send email" in page.text


def change_password(user):
    user.set_password("another")
    user.save()


def expire_sessions(user):
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))


@pytest.mark.parametrize("change", [suspend, change_password, expire_sessions])
def test_a_session_ends_at_once(client_for, change):
    pip = UserFactory()
    browser = client_for(pip)
    assert is_signed_in(browser)
    change(pip)
    assert not is_signed_in(browser)


def test_signing_out_kills_a_copied_cookie(client_for):
    browser, copy = client_for(UserFactory()), client_for(None)
    copy.cookies["sessionid"] = browser.cookies["sessionid"].value
    assert is_signed_in(copy)
    browser.post(reverse("account_logout"))
    assert not is_signed_in(copy)


def test_user_profile_and_role_are_one_query(django_assert_num_queries):
    mog = ModeratorFactory()
    Profile.objects.create(user=mog, away=True)
    with django_assert_num_queries(1):
        loaded = AccountBackend().get_user(mog.pk)
        assert (is_moderator(loaded), profile_of(loaded).away, loaded.username) == (True, True, mog.username)
    assert loaded.date_joined == mog.date_joined


def test_the_first_moderators_link_works_once(client_for):
    link = make_link()
    sign_up(client_for(None), "Mog", at=link)
    assert moderators().get().username == "Mog"
    assert make_link() is None
    User.objects.all().delete()
    assert client_for(UserFactory()).post(link).status_code == 404


def test_someone_who_signed_up_first_can_use_the_newest_link(client_for):
    old, new, pip = make_link(), make_link(), UserFactory()
    assert client_for(pip).post(old).status_code == 404
    client_for(pip).post(new)
    assert is_moderator(pip)


@pytest.mark.parametrize(("wanted", "reached"), [("/rules/", "/rules/"), ("//elsewhere.example", "/"), ("home", "/")])
def test_the_demo_signs_in_with_one_click(client, settings, wanted, reached):
    settings.DEMO = True
    gm = UserFactory(username="demo-gm")
    assert client.post(reverse("demo_sign_in"), {"role": "gm", "next": wanted}).url == reached
    assert get_user(client) == gm


def test_a_real_site_has_no_demo_sign_in(client):
    UserFactory(username="demo-gm")
    assert client.post(reverse("demo_sign_in"), {"role": "gm"}).status_code == 404
