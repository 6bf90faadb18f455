import smtplib
from datetime import UTC, datetime

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django_tasks_db.models import DBTaskResult

from accounts.models import Profile
from accounts.notices.delivery import notify
from accounts.notices.dispatch import RETRY_AFTER
from accounts.notices.mail import compose
from accounts.notices.models import Notice
from accounts.notices.unsubscribe import unsubscribe_address
from tests.accounts.notices.discord import skip_the_wait
from tests.factories import UserFactory


@pytest.fixture
def refusing(monkeypatch):
    """Address -> the error that the mail server gives for it."""
    errors, send = {}, EmailBackend.send_messages

    def send_or_refuse(backend, messages):
        if error := errors.get(messages[0].to[0]):
            raise error
        return send(backend, messages)

    monkeypatch.setattr(EmailBackend, "send_messages", send_or_refuse)
    return errors


def test_the_worker_sends_a_notice_with_its_link(alder, run_tasks, mailoutbox, settings):
    notify([alder], "Your turn in Salt & Ash.", "/e/abc/")
    assert not mailoutbox
    run_tasks()
    (mail,) = mailoutbox
    assert (mail.to, mail.subject) == (["alder@example.org"], "[Turnpost] Your turn in Salt & Ash.")
    assert "Salt & Ash" in mail.body and f"{settings.SITE_URL}/e/abc/" in mail.body


def test_no_email_goes_to_the_unconfirmed_the_unwilling_or_those_who_have_read_it(alder, birch, run_tasks, mailoutbox):
    Profile.objects.create(user=alder, email_notices=False)
    notify([alder, birch, UserFactory()], "Hello.", "/")
    birch.notices.update(read=True)
    run_tasks()
    assert Notice.objects.count() == 3 and not mailoutbox


def test_a_site_with_no_mail_server_queues_nothing(alder, settings):
    settings.EMAIL_ENABLED = False
    notify([alder], "Hello.", "/")
    assert alder.notices.exists() and not DBTaskResult.objects.exists()


def test_the_time_is_the_readers(alder):
    Profile.objects.create(user=alder, time_zone="Asia/Tokyo")
    assert "2 May 2030, 05:00 JST" in compose(Notice(user=alder, created=datetime(2030, 5, 1, 20, tzinfo=UTC))).body


@pytest.mark.parametrize("text", ["Ash\r\nBcc: x@example.org", "Ash\u2028\x1b\x85", "=?utf-8?q?=0A?=", "é" * 900])
def test_a_name_cannot_break_a_header(alder, text):
    mail = compose(Notice(user=alder, text=text))
    assert mail.subject.isprintable() and "=?" not in mail.subject and len(mail.subject) < 200
    assert b"\nBcc" not in mail.message().as_bytes().split(b"\n\n")[0]


def test_a_task_that_runs_twice_sends_once(alder, run_tasks, mailoutbox):
    notify([alder], "Hello.", "/")
    run_tasks()
    DBTaskResult.objects.update(status="READY")
    run_tasks()
    assert len(mailoutbox) == 1


def test_a_refused_address_is_tried_again_and_holds_up_nobody(alder, birch, refusing, run_tasks, mailoutbox):
    refusing[alder.email] = smtplib.SMTPRecipientsRefused({})
    notify([alder, birch], "Hello.", "/")
    run_tasks()
    assert [mail.to for mail in mailoutbox] == [[birch.email]]
    refusing.clear()
    skip_the_wait()
    run_tasks()
    assert [mail.to for mail in mailoutbox] == [[birch.email], [alder.email]]


def test_a_mail_server_that_stays_down_is_given_up_on(alder, refusing, run_tasks, caplog):
    refusing[alder.email] = ConnectionRefusedError()
    notify([alder], "Hello.", "/")
    for wait in RETRY_AFTER:
        run_tasks()
        assert skip_the_wait() == pytest.approx(wait.total_seconds(), abs=30)
    run_tasks()
    assert "Gave up" in caplog.text and not DBTaskResult.objects.filter(status="READY").exists()


def test_a_mail_program_unsubscribes_with_one_post(alder, client_for):
    headers = compose(Notice(user=alder, text="Hello.")).message()
    visitor, address = client_for(None, enforce_csrf_checks=True), headers["List-Unsubscribe"].strip("<>")
    assert "Stop the emails" in visitor.get(address).text and not Profile.objects.exists()
    answer = visitor.post(address, headers["List-Unsubscribe-Post"], content_type="application/x-www-form-urlencoded")
    assert "No more emails" in answer.text and not Profile.objects.get(user=alder).email_notices


def test_a_link_unsubscribes_nobody_else(alder, birch, client_for):
    altered = unsubscribe_address(alder).replace(f"/{alder.pk}.", f"/{birch.pk}.")
    assert client_for(None).post(altered).status_code == 404
