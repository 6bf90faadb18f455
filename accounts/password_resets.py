"""Emailing a reset link, so that neither the page nor its timing tells whether the address has an account."""

import logging
from datetime import timedelta

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import get_connection
from django.utils import timezone
from django_tasks import task

from accounts.email_addresses import MAIL_ERRORS, confirmed_owners, is_confirmed
from accounts.people import make_reset_link

logger = logging.getLogger(__name__)

# Someone is waiting for it, and a link that came hours later would only alarm them.
RETRY_AFTER = [timedelta(minutes=minutes) for minutes in (1, 5, 15)]


def ask_for_reset(email: str) -> None:
    """Does the same work for every address. Raises one of `MAIL_ERRORS` if the mail server cannot be reached."""
    with get_connection():
        pass
    owners = confirmed_owners(email)
    mail_reset_link.enqueue(owners[0].pk if owners else None)


@task()
def mail_reset_link(user_id: int | None, failures: int = 0) -> None:
    """The link is made here, so that it never lies in the queue. Nor does the address that was typed."""
    user = User.objects.filter(pk=user_id, is_active=True).first() if user_id else None
    if user is None or not is_confirmed(user):
        return
    context = {"user": user, "password_reset_url": make_reset_link(user), "site": settings.SITE_URL}
    try:
        get_adapter().render_mail("account/email/password_reset_key", user.email, context).send()
    except MAIL_ERRORS as error:
        # Only its kind: a spam filter's answer may quote the link.
        logger.error("The mail server did not take a reset link: %s", type(error).__name__)
        if failures < len(RETRY_AFTER):
            mail_reset_link.using(run_after=timezone.now() + RETRY_AFTER[failures]).enqueue(user_id, failures + 1)
