"""Invitations to the site, and accounts that wait for approval."""

import secrets

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse
from django.utils import timezone

from core.ids import new_id
from rules.limits import NAME_LENGTH


def new_key() -> str:
    return secrets.token_hex(16)


class Invitation(models.Model):
    """A moderator's link, by which some people may sign up."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    key = models.CharField(max_length=32, unique=True, default=new_key)
    maker = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")
    # Whom it is for. Only moderators see it.
    note = models.CharField(max_length=NAME_LENGTH, blank=True)
    uses_left = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)
    expires = models.DateTimeField()

    @property
    def link(self) -> str:
        return settings.SITE_URL + reverse("site_invitation", args=[self.key])


class Application(models.Model):
    """Its account is inactive until a moderator approves it, which deletes this."""

    user = models.OneToOneField(User, on_delete=models.CASCADE, primary_key=True, related_name="application")
    note = models.TextField(blank=True)
