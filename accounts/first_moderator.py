"""The one-time link that makes a new site's first moderator."""

import secrets

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.urls import reverse

from accounts.models import FirstModeratorLink
from accounts.roles import appoint, moderators
from accounts.tokens import digest_of


def make_link() -> str | None:
    """A new link in place of any earlier one, or None if the site has a moderator."""
    FirstModeratorLink.objects.all().delete()
    if moderators().exists():
        return None
    key = secrets.token_hex(20)
    FirstModeratorLink.objects.create(digest=digest_of(key))
    return settings.SITE_URL + reverse("first_moderator", args=[key])


def is_open(key: str) -> bool:
    return FirstModeratorLink.objects.filter(digest=digest_of(key)).exists() and not moderators().exists()


@transaction.atomic
def claim(key: str, user: User) -> bool:
    deleted, _ = FirstModeratorLink.objects.filter(digest=digest_of(key)).delete()
    if deleted:
        appoint(user)
    return bool(deleted)
