"""An email address counts for nothing until it is confirmed, and nobody learns whose it is."""

import re

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.core.cache import cache
from django.core.mail.backends.locmem import EmailBackend
from django.core.management import call_command
from django.urls import reverse

from accounts.email_addresses import is_confirmed
from accounts.people import make_reset_link
from config import settings as real_settings
from tests.accounts.notices.conftest import confirm
from tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.usefixtures("open_signup")

ADDRESS = "pip@example.org"
NEW_PASSWORD = {"password1": "a new lantern", "password2": "a new lantern"}


@pytest.fixture(autouse=True)
def _real_limits(db, settings):
    settings.ACCOUNT_RATE_LIMITS = real_settings.ACCOUNT_LIMITS


def sign_up(browser, name, email=ADDRESS, password=PASSWORD, **options):
    typed = {"username": name, "email": email, "password1": password, "password2": password}
    return browser.post(reverse("account_signup"), typed, follow=True, **options)


def save_address(browser, email=ADDRESS):
    return browser.post(reverse("account_email"), {"email": email, "password": PASSWORD}, follow=True)


@pytest.fixture
def ask_for_reset(run_tasks):
    def ask(browser, email=ADDRESS, **options):
        answer = browser.post(reverse("account_reset_password"), {"email": email}, follow=True, **options)
        run_tasks()
        return answer

    return ask


def link_in(mail):
    return re.search(r"http://\S+", mail.body)[0]


def shown(answer, email):
    said = [str(message).replace(email, "ADDRESS") for message in answer.context["messages"]]
    return answer.status_code, answer.redirect_chain, said, BeautifulSoup(answer.text, "html.parser").h1.text


def test_no_reset_link_goes_to_an_unconfirmed_address(client, client_for, mailoutbox, ask_for_reset):
    sign_up(client_for(None), "Pip")
    UserFactory(email=ADDRESS)
    mailoutbox.clear()
    ask_for_reset(client)
    assert not mailoutbox


@pytest.mark.parametrize("host", ["localhost:4444", "[::1]"])
def test_links_in_email_ignore_the_host_header(client_for, mailoutbox, settings, host, ask_for_reset):
    settings.SITE_URL = "http://fights.example.org"
    sign_up(client_for(None), "Pip", headers={"Host": host})
    ask_for_reset(client_for(None), confirm(UserFactory()).email, headers={"Host": host})
    assert [link_in(mail).startswith("http://fights.example.org/accounts/") for mail in mailoutbox] == [True, True]
    assert not any(host in mail.subject + mail.body for mail in mailoutbox)


def test_no_form_tells_a_registered_address_from_another(client_for, ask_for_reset):
    taken, free = confirm(UserFactory()).email, "nobody@example.org"
    for send in (
        lambda email: sign_up(client_for(None), email.split("@")[0] + "-two", email),
        lambda email: save_address(client_for(UserFactory()), email),
        lambda email: ask_for_reset(client_for(None), email),
    ):
        assert shown(send(taken), taken) == shown(send(free), free)


def test_a_claim_neither_blocks_the_real_owner_nor_learns_of_them(client_for, mailoutbox, ask_for_reset):
    stranger, owner = client_for(None), client_for(None)
    sign_up(stranger, "Stranger", password="the stranger's own")
    sign_up(owner, "Pip")
    owner.post(link_in(mailoutbox[1]))
    assert "Another account has this address" in stranger.get(link_in(mailoutbox[0])).text
    stranger.post(link_in(mailoutbox[0]))
    assert [user.username for user in User.objects.all() if is_confirmed(user)] == ["Pip"]
    ask_for_reset(client_for(None))
    assert len(mailoutbox) == 3 and '"Pip"' in mailoutbox[2].body
    for name, password in [("Pip", PASSWORD), ("Stranger", "the stranger's own")]:
        browser = client_for(None)
        browser.post(reverse("account_login"), {"login": ADDRESS, "password": password})
        assert get_user(browser).username == name


def test_many_claims_cannot_crowd_out_the_owners_sign_in(client):
    pip = confirm(UserFactory(email=ADDRESS))
    UserFactory.create_batch(10, email=ADDRESS)
    client.post(reverse("account_login"), {"login": ADDRESS, "password": PASSWORD})
    assert get_user(client) == pip


def test_confirmation_mail_has_a_cooldown(client, mailoutbox):
    sign_up(client, "Pip")
    save_address(client, "")
    page = save_address(client).text
    assert len(mailoutbox) == 1 and "three minutes" in page and "on its way" not in page
    cache.clear()
    assert "on its way" in save_address(client).text and len(mailoutbox) == 2


def test_many_accounts_cannot_flood_one_address(client_for, mailoutbox):
    for user in UserFactory.create_batch(5):
        save_address(client_for(user))
    assert len(mailoutbox) == 3


@pytest.mark.parametrize("withdrawn", [False, True])
def test_strangers_claims_do_not_keep_the_owner_from_confirming(client, client_for, mailoutbox, withdrawn):
    strangers = [client_for(None) for _ in range(3)]
    first, *_ = [shown(sign_up(browser, f"Stranger{place}"), ADDRESS) for place, browser in enumerate(strangers)]
    assert shown(sign_up(client, "Pip"), ADDRESS)[2][-1] == first[2][-1] and len(mailoutbox) == 3
    for browser in strangers if withdrawn else ():
        save_address(browser, "")
    link = link_in(mailoutbox[-1])
    assert "sign in to that one" in client_for(None).get(link).text
    assert "<strong>Pip</strong> yours" in client.get(link).text
    client.post(link)
    assert [user.username for user in User.objects.all() if is_confirmed(user)] == ["Pip"]


def test_a_link_confirms_no_other_address_and_not_for_ever(client, client_for, mailoutbox, settings):
    sign_up(client_for(None), "Stranger", "other@example.org")
    sign_up(client, "Pip")
    elsewhere, own = (link_in(mail).partition("?")[2] for mail in mailoutbox)
    page = reverse("account_confirm_email", args=["unknown"])
    assert [client.post(f"{page}?{query}").status_code for query in (elsewhere, "")] == [404, 404]
    settings.ACCOUNT_EMAIL_CONFIRMATION_EXPIRE_DAYS = 0
    assert client.post(f"{page}?{own}").status_code == 404
    assert not is_confirmed(User.objects.get(username="Pip"))


def test_settings_says_that_an_unconfirmed_address_gets_nothing(client, mailoutbox):
    sign_up(client, "Pip")
    assert "not confirmed, so it gets no notices" in client.get(reverse("settings")).text
    client.post(link_in(mailoutbox[0]))
    assert "not confirmed" not in client.get(reverse("settings")).text


def test_a_link_that_failed_to_go_starts_no_cooldown(client, mailoutbox, monkeypatch):
    def refuse(*_):
        raise ConnectionRefusedError

    with monkeypatch.context() as patch:
        patch.setattr(EmailBackend, "send_messages", refuse)
        page = sign_up(client, "Pip").text
    assert "could not send email" in page and "on its way" not in page
    assert "on its way" in save_address(client).text and len(mailoutbox) == 1


def reset_by_link(user, client, monkeypatch):
    client.post(client.get(make_reset_link(user)).url, NEW_PASSWORD)


def reset_by_command(user, client, monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW_PASSWORD["password1"])
    call_command("changepassword", user.username)


@pytest.mark.parametrize("reset", [reset_by_link, reset_by_command])
def test_a_reset_revokes_that_accounts_tokens(client, api_for, monkeypatch, reset):
    pip = UserFactory()
    bots = api_for(pip), api_for(UserFactory())
    reset(pip, client, monkeypatch)
    assert User.objects.get(pk=pip.pk).check_password(NEW_PASSWORD["password1"])
    assert [bot.get("/api/me/").status_code for bot in bots] == [401, 200]
