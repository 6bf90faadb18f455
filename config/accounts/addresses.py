"""An account's one email address."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest


def is_confirmed(user: User) -> bool:
    """Whether the owner of the address has followed the link that was sent to it."""
    return bool(EmailAddress.objects.filter(user=user, email=user.email, verified=True).exists())


def set_address(request: HttpRequest, user: User, email: str) -> None:
    """It takes effect unconfirmed, since a site without a mail server could never confirm it."""
    with transaction.atomic():
        EmailAddress.objects.filter(user=user).exclude(email=email).delete()
        user.email = email
        user.save(update_fields=["email"])
        if not email:
            return
        address, _ = EmailAddress.objects.update_or_create(user=user, email=email, defaults={"primary": True})
    if settings.EMAIL_ENABLED and not address.verified:
        address.send_confirmation(request)
