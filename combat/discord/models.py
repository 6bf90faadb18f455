"""An encounter's Discord channel, and the menus that people have open in Discord."""

from allauth.socialaccount.models import SocialAccount
from django.db import models
from django.utils import timezone

from accounts.notices.models import Webhook
from combat.models import Encounter
from core.ids import new_id


class Relay(Webhook):
    """An encounter's webhook. It has been sent the posts up to `seq`, but for those `held` until they are finished."""

    encounter = models.OneToOneField(Encounter, on_delete=models.CASCADE, related_name="relay")
    seq = models.BigIntegerField()
    held = models.JSONField(default=list)
    # The waits that it was last told of.
    told = models.JSONField(default=list)
    # It has followed the changes to posts up to this version.
    version = models.BigIntegerField(default=0)
    # Whether the bot made the webhook. No other can send a button.
    by_bot = models.BooleanField(default=False)
    # User id -> the waits that they were last pinged for.
    pinged = models.JSONField(default=dict)


class StoredScreen(models.Model):
    """What one drawing of a private menu was about. A button has room for little more than this row's id."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    login = models.ForeignKey(SocialAccount, on_delete=models.CASCADE, related_name="+")
    state = models.TextField()
    created = models.DateTimeField(default=timezone.now, db_index=True)
