"""What a forum thread links to (status cards, free rolls and pictures), and players' templates for their posts."""

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from combat.models import Post, Step
from core.ids import new_card_id, new_id
from rules.limits import NAME_LENGTH


class StatusCard(models.Model):
    """An address at which anyone can see a picture of the board. Revoking it deletes it."""

    id = models.CharField(primary_key=True, max_length=32, default=new_card_id)
    post = models.ForeignKey(Post, on_delete=models.CASCADE, related_name="+", db_index=False)
    # The step that it shows the board after, since a post can still grow.
    seq = models.BigIntegerField()
    maker = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["post", "seq", "maker"], name="one_card_a_maker")]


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


class Picture(models.Model):
    """An upload for prose. `name` is random, and ends with its size in pixels."""

    name = models.CharField(primary_key=True, max_length=48)
    uploader = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")
    size = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)


class PictureUse(models.Model):
    """The step's prose names the picture, or did before an edit. Whoever may read that prose may see it."""

    picture = models.ForeignKey(Picture, on_delete=models.CASCADE, related_name="uses", db_index=False)
    step = models.ForeignKey(Step, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["picture", "step"], name="one_use_a_step")]


class PostTemplate(models.Model):
    """What a player wraps their posts in on a forum: for one character or, with no `character`, for the rest."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+", db_index=False)
    character = models.CharField(max_length=NAME_LENGTH, blank=True)
    text = models.TextField(blank=True)
    flavour = models.CharField(max_length=16)
    # The longest post that its forum takes, where that is not the flavour's usual.
    longest = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "character"], name="one_template_a_character")]
