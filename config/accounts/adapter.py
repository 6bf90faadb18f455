"""Where this site differs from django-allauth's defaults."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.contrib.auth.models import User

from config.accounts.names import user_named

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_taken": "That name is taken.",
        "username_password_mismatch": "That name and password do not match.",
        "email_password_mismatch": "That email address and password do not match.",
        "too_many_login_attempts": "Too many wrong passwords have come from your address. Try again later.",
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name: str = super().clean_username(User.normalize_username(username), shallow=True)
        if not shallow and user_named(name):
            raise self.validation_error("username_taken")
        return name

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Sent at once rather than queued, because a queued reset link would lie in the database."""
        try:
            super().send_mail(template_prefix, email, context)
        except OSError:
            logger.exception("The mail server did not take a message")
            messages.error(self.request, "The site could not send email just now. Try later, or ask a moderator.")
