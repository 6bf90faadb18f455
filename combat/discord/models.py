"""An encounter's Discord channel."""

from django.db import models

from accounts.notices.models import Webhook
from combat.models import Encounter


class Relay(Webhook):
    """An encounter's webhook. It has been sent the posts up to `seq`, but for those `held` until they are finished."""

    encounter = models.OneToOneField(Encounter, on_delete=models.CASCADE, related_name="relay")
    seq = models.BigIntegerField()
    held = models.JSONField(default=list)
    # The waits that it was last told of.
    told = models.JSONField(default=list)
