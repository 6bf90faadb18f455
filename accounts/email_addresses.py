"""An account's one email address. Any number of accounts may claim the same, and only one can confirm it."""

import logging
from datetime import timedelta

from allauth.account import app_settings
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.core.signing import BadSignature, TimestampSigner
from django.db import transaction
from django.http import HttpRequest

logger = logging.getLogger(__name__)

# smtplib's and ssl's errors are OSErrors. An address or a mail password that cannot be encoded is a ValueError.
MAIL_ERRORS = (OSError, ValueError)
# Each costs a password hash at sign-in.
MOST_CLAIMS_TRIED = 5


def is_confirmed(user: User) -> bool:
    """Whether the owner of the address has followed the link that was sent to it."""
    return bool(EmailAddress.objects.filter(user=user, email=user.email, verified=True).exists())


def confirmed_owners(email: str) -> list[User]:
    """One account, or none."""
    return list(User.objects.filter(emailaddress__email=email.lower(), emailaddress__verified=True))


def claimants(email: str) -> list[User]:
    """Who may sign in by this address. Claims count even once it is confirmed, or a claimant could tell that it is."""
    owners = confirmed_owners(email)
    others = User.objects.filter(email=email.lower()).exclude(pk__in=[owner.pk for owner in owners])
    return [*owners, *others.order_by("-pk")[:MOST_CLAIMS_TRIED]]


@transaction.atomic
def set_address(user: User, email: str) -> None:
    """It takes effect unconfirmed, since a site without a mail server could never confirm it."""
    EmailAddress.objects.filter(user=user).exclude(email=email).delete()
    user.email = email
    user.save(update_fields=["email"])
    if email:
        EmailAddress.objects.update_or_create(user=user, email=email, defaults={"primary": True})


def _mailbox_signer(email: str) -> TimestampSigner:
    return TimestampSigner(salt=f"mailbox {email.lower()}")


def mailbox_key(email: str) -> str:
    """Goes in every confirmation link, and shows that its holder reads that address's mail."""
    return _mailbox_signer(email).sign("")


def claim_proved_by(key: str, user: User) -> EmailAddress | None:
    """The user's unconfirmed address, if that is where this key was sent, for whichever account."""
    try:
        _mailbox_signer(user.email).unsign(key, max_age=timedelta(days=app_settings.EMAIL_CONFIRMATION_EXPIRE_DAYS))
    except BadSignature:
        return None
    return _unconfirmed_address(user)


def _unconfirmed_address(user: User) -> EmailAddress | None:
    return EmailAddress.objects.filter(user=user, email=user.email, verified=False).first()


def ask_to_confirm(request: HttpRequest, user: User) -> None:
    """Email a link if the address needs one, and say on the next page whether it went."""
    address = _unconfirmed_address(user)
    if address is None or not settings.EMAIL_ENABLED:
        return
    limits = {"confirm_email": f"{user.pk} {user.email}", "confirm_any_claim": user.email}
    if not ratelimit.consume(request, action="confirm_email", key=limits["confirm_email"]):
        messages.warning(request, f"A link went to {user.email} just now. You can ask for another in three minutes.")
        return
    try:
        # Past this limit other claims have just had links sent there. Any of them serves, so the page says the same.
        if ratelimit.consume(request, action="confirm_any_claim", key=limits["confirm_any_claim"]):
            address.send_confirmation(request)
    except MAIL_ERRORS as error:
        logger.error("The mail server did not take a confirmation link: %s", error)
        for action, key in limits.items():
            ratelimit.clear(request, action=action, key=key)
        messages.error(request, "The site could not send email just now. Confirm your address later, under Settings.")
    else:
        news = f"A link is on its way to {user.email}, or has just arrived."
        messages.info(request, f"{news} To confirm your address, open the newest one while you are signed in.")
