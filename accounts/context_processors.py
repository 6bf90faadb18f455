"""What every template may know about the site."""

from django.conf import settings
from django.http import HttpRequest

from accounts.roles import is_moderator


def describe_site(request: HttpRequest) -> dict[str, object]:
    return {
        "demo": settings.DEMO,
        "email_enabled": settings.EMAIL_ENABLED,
        "is_moderator": lambda: is_moderator(request.user),  # templates call it when they need it
    }
