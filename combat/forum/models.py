"""What the bridge keeps: status cards, earlier prose, reports and free rolls."""

import secrets

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from combat.models import Post, Step
from core.ids import new_id
from rules.limits import NAME_LENGTH


def new_card_id() -> str:
    return secrets.token_hex(16)


class StatusCard(models.Model):
    """An address at which anyone can see a picture of the board. Revoking it deletes it."""

    id = models.CharField(primary_key=True, max_length=32, default=new_card_id)
    post = models.ForeignKey(Post, on_delete=models.CASCADE, related_name="+", db_index=False)
    # The step that it shows the board after, since a post can still grow.
    seq = models.BigIntegerField()
    maker = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["post", "seq", "maker"], name="one_card_a_maker")]


class EarlierProse(models.Model):
    """A step's prose as it read until an edit."""

    step = models.ForeignKey(Step, on_delete=models.CASCADE, related_name="+")
    text = models.TextField()
    markup = models.CharField(max_length=16)
    replaced = models.DateTimeField(default=timezone.now)


class Report(models.Model):
    """Prose that a reader has shown to the moderators. It holds a copy, so that an edit cannot hide it from them."""

    step = models.ForeignKey(Step, on_delete=models.CASCADE, related_name="+", db_index=False)
    reporter = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    reason = models.TextField(blank=True)
    html = models.TextField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["step", "reporter"], name="one_report_a_reader")]


class FreeRoll(models.Model):
    """A roll outside any encounter. It is never changed or deleted, and outlives its roller's account."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    roller = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+", db_index=False)
    # Its place among its roller's rolls, from 1.
    number = models.PositiveIntegerField()
    label = models.CharField(max_length=NAME_LENGTH, blank=True)
    notation = models.TextField()
    # JSON: the dice that fell, and the terms of the sum.
    fallen = models.TextField()
    key = models.CharField(max_length=64, null=True)  # noqa: DJ001 - NULLs do not collide
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["roller", "number"], name="one_roll_a_number"),
            models.UniqueConstraint(fields=["roller", "key"], name="one_roll_a_key"),
        ]
