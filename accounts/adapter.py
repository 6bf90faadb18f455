"""Where this site differs from django-allauth's defaults."""

from typing import Any
from urllib.parse import urlencode, urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest

from accounts.email_addresses import ask_to_confirm, mailbox_key
from accounts.usernames import user_named
from core.site import current_site


def _at_site(link: str) -> str:
    """django-allauth builds links from the Host header, which whoever sends the request can choose."""
    return settings.SITE_URL + urlsplit(link).path


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_taken": "That name is taken.",
        "username_password_mismatch": "That name and password do not match.",
        "email_password_mismatch": "That email address and password do not match.",
        "enter_current_password": "That is not your password.",
        "incorrect_password": "That is not your password.",
        "too_many_login_attempts": "Too many wrong passwords have come from your address. Try again later.",
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name: str = super().clean_username(User.normalize_username(username), shallow=True)
        if not shallow and user_named(name):
            raise self.validation_error("username_taken")
        return name

    def post_login(self, request: HttpRequest, user: User, **details: Any) -> Any:
        if details["signup"]:
            ask_to_confirm(request, user)
        return super().post_login(request, user, **details)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        query = urlencode({"mailbox": mailbox_key(emailconfirmation.email_address.email)})
        return f"{_at_site(super().get_email_confirmation_url(request, emailconfirmation))}?{query}"

    def format_email_subject(self, subject: str) -> str:
        return f"[{current_site().name}] {subject}"

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        super().send_mail(template_prefix, email, {**context, "site": settings.SITE_URL, "name": current_site().name})
