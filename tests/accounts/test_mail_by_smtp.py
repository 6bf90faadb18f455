"""Mail, through a real SMTP server on loopback that insists on STARTTLS and a sign-in."""

import email
import email.policy
import re
import socket
import ssl

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django_tasks_db.models import DBTaskResult

from accounts.email_addresses import set_address
from accounts.notices.delivery import notify
from accounts.roles import suspend
from core.site import current_site
from tests.accounts.notices.conftest import confirm
from tests.accounts.notices.discord import skip_the_wait
from tests.config.settings_for import settings_for
from tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.usefixtures("open_signup")

LOGIN = (b"turnpost", b"p&ss $word")


class Mailbox(list):
    refusing = False

    async def handle_DATA(self, server, session, envelope):
        if self.refusing:
            return "554 That looks like spam"
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        message.recipients, message.protected = envelope.rcpt_tos, bool(session.ssl and session.authenticated)
        self.append(message)
        return "250 OK"


def check_login(server, session, envelope, mechanism, given):
    return AuthResult(success=tuple(given) == LOGIN, handled=False)


@pytest.fixture
def mailbox(settings, monkeypatch, tmp_path):
    """What the server has taken. The site is set up for it by the operator's own variables."""
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    real = settings_for(
        TURNPOST_EMAIL_HOST="127.0.0.1",
        TURNPOST_EMAIL_PORT=str(port),
        TURNPOST_EMAIL_USER=LOGIN[0].decode(),
        TURNPOST_EMAIL_PASSWORD=LOGIN[1].decode(),
        TURNPOST_EMAIL_FROM="Turnpost <turnpost@example.org>",
    )
    for name, value in real.items():
        if "EMAIL" in name:
            setattr(settings, name, value)
    taken = Mailbox()
    demands = {"tls_context": tls, "require_starttls": True, "auth_required": True, "authenticator": check_login}
    server = Controller(taken, "127.0.0.1", port, ready_timeout=60, **demands)
    server.start()
    taken.stop = server.stop
    yield taken
    if not server.loop.is_closed():
        server.stop()


def link_in(message):
    return re.search(r"http://\S+", message.get_content())[0]


def test_a_confirmation_a_reset_and_a_notice_arrive(mailbox, client_for, run_tasks, settings):
    browser, phone = client_for(None), client_for(None)
    typed = {"username": "Éowyn O'Hare", "email": "eowyn@example.org", "password1": PASSWORD, "password2": PASSWORD}
    browser.post(reverse("account_signup"), typed)
    assert "Éowyn O'Hare" in mailbox[0].get_content()
    browser.post(link_in(mailbox[0]))
    phone.post(reverse("account_reset_password"), {"email": "eowyn@example.org"})
    run_tasks()
    phone.post(phone.get(link_in(mailbox[1])).url, {"password1": "a new lantern", "password2": "a new lantern"})
    assert User.objects.get().check_password("a new lantern")
    notify(User.objects.all(), "Your turn in Sel & Crème.", "/e/abc/")
    run_tasks()
    subjects = ["Confirm your email address", "Reset your password", "Your turn in Sel & Crème."]
    assert [message["Subject"] for message in mailbox] == [f"[Turnpost] {subject}" for subject in subjects]
    assert link_in(mailbox[2]) == f"{settings.SITE_URL}/e/abc/"
    for message in mailbox:
        assert (message.recipients, message.protected) == (["eowyn@example.org"], True)
        assert message["From"] == "Turnpost <turnpost@example.org>"


@pytest.mark.parametrize("fault", ["stopped", "wrong password", "untrusted certificate"])
def test_with_mail_down_the_reset_page_says_only_that_and_for_every_address(
    mailbox, client, settings, monkeypatch, fault
):
    if fault == "stopped":
        mailbox.stop()
    elif fault == "wrong password":
        settings.EMAIL_HOST_PASSWORD = "another"
    else:
        monkeypatch.delenv("SSL_CERT_FILE")
    for address in (confirm(UserFactory()).email, "nobody@example.org"):
        page = client.post(reverse("account_reset_password"), {"email": address}, follow=True).text
        assert "could not send email" in page and "on its way" not in page and f'value="{address}"' in page
    assert not mailbox


def ask_for_reset(client, address):
    return client.post(reverse("account_reset_password"), {"email": address}, follow=True)


def test_asking_for_a_reset_does_the_same_work_for_every_address(mailbox, client):
    work = []
    current_site()  # a worker reads this once, whatever it is asked
    for address in (confirm(UserFactory()).email, "nobody@example.org"):
        with CaptureQueriesContext(connection) as queries:
            ask_for_reset(client, address)
        work.append([query["sql"].split()[0] for query in queries])
    assert work[0] == work[1] and not mailbox


def test_a_refused_reset_link_betrays_no_account_and_is_sent_again_but_never_stored(mailbox, client, run_tasks):
    mailbox.refusing = True
    pip = confirm(UserFactory())
    known, unknown = ask_for_reset(client, pip.email), ask_for_reset(client, "nobody@example.org")
    assert known.text == unknown.text and "Check your email" in known.text
    run_tasks()
    assert not mailbox
    mailbox.refusing = False
    skip_the_wait()
    run_tasks()
    assert [message.recipients for message in mailbox] == [[pip.email]]
    stored = str(list(DBTaskResult.objects.values()))
    assert "mail_reset_link" in stored and "/reset/key/" not in stored and "@example.org" not in stored


def test_a_reset_link_that_is_always_refused_is_given_up(mailbox, client, run_tasks):
    mailbox.refusing = True
    ask_for_reset(client, confirm(UserFactory()).email)
    for _ in range(4):
        skip_the_wait()
        run_tasks()
    assert list(DBTaskResult.objects.values_list("status", flat=True)) == ["SUCCESSFUL"] * 4


@pytest.mark.parametrize("change", [suspend, User.delete, lambda user: set_address(user, "other@example.org")])
def test_a_queued_reset_link_goes_only_to_an_account_that_may_still_have_it(mailbox, client, run_tasks, change):
    pip = confirm(UserFactory())
    ask_for_reset(client, pip.email)
    change(pip)
    run_tasks()
    assert not mailbox


def test_a_notice_goes_once_the_mail_password_is_mended(mailbox, run_tasks, settings):
    settings.EMAIL_HOST_PASSWORD = "another"
    notify([confirm(UserFactory())], "Hello.", "/")
    run_tasks()
    assert not mailbox
    settings.EMAIL_HOST_PASSWORD = LOGIN[1].decode()
    skip_the_wait()
    run_tasks()
    assert [message["Subject"] for message in mailbox] == ["[Turnpost] Hello."]


def test_the_operators_test_email_says_what_became_of_it(mailbox, settings, capsys):
    call_command("sendtestemail", "you@example.org")
    assert [message.recipients for message in mailbox] == [["you@example.org"]]
    assert "took a message for you@example.org" in capsys.readouterr().out
    mailbox.refusing = True
    with pytest.raises(CommandError, match="That looks like spam"):
        call_command("sendtestemail", "you@example.org")
    settings.EMAIL_ENABLED = False
    with pytest.raises(CommandError, match="Set TURNPOST_EMAIL_HOST"):
        call_command("sendtestemail", "you@example.org")
