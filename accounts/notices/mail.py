"""Notices by email."""

import logging
import smtplib
import textwrap
from collections.abc import Sequence
from datetime import timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import EmailMessage, get_connection
from django.template.loader import render_to_string
from django.utils import timezone
from django_tasks import task

from accounts.email_addresses import is_confirmed
from accounts.models import profile_of
from accounts.notices.models import Notice
from accounts.notices.unsubscribe import unsubscribe_address

logger = logging.getLogger(__name__)

RETRY_AFTER = [timedelta(minutes=minutes) for minutes in (1, 5, 30, 120, 480)]
SUBJECT_LENGTH = 150


def queue_mail(notices: Sequence[Notice]) -> None:
    if settings.EMAIL_ENABLED and (ids := [notice.id.hex for notice in notices if notice.to_mail]):
        mail_notices.enqueue(ids)


@task()
def mail_notices(ids: list[str], failures: int = 0) -> None:
    """Each is marked as it goes, so that a second run sends only the rest. One that was read meanwhile is not sent."""
    unsent = Notice.objects.filter(id__in=ids, to_mail=True, read=False).select_related("user__profile")
    notices = [notice for notice in unsent.order_by("created") if wants_mail(notice.user)]
    if not notices or _hand_over(notices):
        return
    if failures < len(RETRY_AFTER):
        mail_notices.using(run_after=timezone.now() + RETRY_AFTER[failures]).enqueue(ids, failures + 1)
    else:
        logger.error("Gave up emailing notices after %d tries", failures + 1)


def wants_mail(user: User) -> bool:
    return user.is_active and profile_of(user).email_notices and is_confirmed(user)


def _hand_over(notices: list[Notice]) -> bool:
    """Whether the mail server took them all. One address that it refuses does not hold up the others."""
    taken = 0
    try:
        with get_connection() as connection:
            for notice in notices:
                try:
                    connection.send_messages([compose(notice)])
                except (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError, ValueError) as error:
                    logger.warning("The mail server refused a notice: %s", error)
                else:
                    Notice.objects.filter(pk=notice.pk).update(to_mail=False)
                    taken += 1
    except OSError as error:
        logger.warning("The mail server did not take a notice: %s", error)
    return taken == len(notices)


def compose(notice: Notice) -> EmailMessage:
    user = notice.user
    leave = settings.SITE_URL + unsubscribe_address(user)
    with timezone.override(ZoneInfo(profile_of(user).time_zone)):
        body = render_to_string(
            "accounts/notices/email.txt", {"notice": notice, "site": settings.SITE_URL, "leave": leave}
        )
    headers = {
        "List-Unsubscribe": f"<{leave}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    return EmailMessage(subject_of(notice.text), body, to=[user.email], headers=headers)


def subject_of(text: str) -> str:
    """One line of printable text. A mail reader would decode what follows `=?`, so that pair is parted."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text).replace("=?", "= ?")
    return settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + textwrap.shorten(printable, SUBJECT_LENGTH, placeholder="…")
