"""Notices by email."""

import logging
import smtplib
import textwrap
from collections.abc import Collection, Sequence
from zoneinfo import ZoneInfo

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db.models import F
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.models import profile_of
from accounts.notices.channels import Channel, Outcome, Outcomes
from accounts.notices.models import Notice
from accounts.notices.unsubscribe import unsubscribe_address
from core.site import current_site

logger = logging.getLogger(__name__)

SUBJECT_LENGTH = 150


class Email(Channel):
    id, label, rank = "email", "Email", 40
    advice, route = "Confirm your email address, and turn email on", "settings"

    def is_offered(self) -> bool:
        return bool(settings.EMAIL_ENABLED)

    def reachable(self, users: Collection[int]) -> set[int]:
        confirmed = EmailAddress.objects.filter(user__in=users, email=F("user__email"), verified=True)
        return set(confirmed.exclude(user__profile__email_notices=False).values_list("user", flat=True))

    def send(self, notices: Sequence[Notice]) -> Outcomes:
        """One address that the mail server refuses does not hold up the others."""
        try:
            with get_connection() as connection:
                for notice in notices:
                    try:
                        connection.send_messages([compose(notice)])
                    except (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError, ValueError) as error:
                        logger.warning("The mail server refused a notice: %s", error)
                    else:
                        yield notice, Outcome.SENT
        except OSError as error:
            logger.warning("The mail server did not take a notice: %s", error)


def compose(notice: Notice) -> EmailMessage:
    user = notice.user
    leave = settings.SITE_URL + unsubscribe_address(user)
    context = {"notice": notice, "site": settings.SITE_URL, "name": current_site().name, "leave": leave}
    with timezone.override(ZoneInfo(profile_of(user).time_zone)):
        body = render_to_string("accounts/notices/email.txt", context)
    headers = {
        "List-Unsubscribe": f"<{leave}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    return EmailMessage(subject_of(notice.text), body, to=[user.email], headers=headers)


def subject_of(text: str) -> str:
    """One line of printable text. A mail reader would decode what follows `=?`, so that pair is parted."""
    named = f"[{current_site().name}] {text}"
    printable = "".join(letter if letter.isprintable() else " " for letter in named).replace("=?", "= ?")
    return textwrap.shorten(printable, SUBJECT_LENGTH, placeholder="…")
