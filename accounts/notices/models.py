"""Notices for people, and messages on their way to Discord."""

import uuid

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from accounts.notices.kinds import Kind


class Notice(models.Model):
    """`text` is plain text, and `address` a path on this site."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="notices", db_index=False)
    kind = models.CharField(max_length=16, default=Kind.OTHER.value)
    text = models.TextField()
    # What a locked phone may show, where `text` can hold a secret.
    headline = models.TextField(blank=True)
    address = models.TextField()
    created = models.DateTimeField(default=timezone.now, db_index=True)
    read = models.BooleanField(default=False)
    # A person gets one notice for a key, ever, and keeps only the latest on a topic.
    key = models.TextField(null=True)  # noqa: DJ001 - NULLs do not collide
    topic = models.TextField(blank=True)
    # It stands for a fight that waits on its reader, and is withdrawn when that ends.
    waiting = models.BooleanField(default=False)
    # Whether the site shows it, whether it may still go beyond the site, and the channels that are done with it.
    listed = models.BooleanField(default=True)
    to_send = models.BooleanField(default=True)
    tried = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_notice_a_key")]
        indexes = [
            # Every page counts these two.
            models.Index(fields=["user"], condition=models.Q(read=False), name="unread_notices"),
            models.Index(fields=["user"], condition=models.Q(waiting=True), name="waiting_notices"),
        ]


class Choices(models.Model):
    """Where and when a person is told. There is no row until they change something."""

    user = models.OneToOneField(User, on_delete=models.CASCADE, primary_key=True, related_name="notice_choices")
    # Each is "kind/channel".
    muted = models.JSONField(default=list)
    once = models.BooleanField(default=True)
    quiet_start = models.TimeField(null=True)
    quiet_end = models.TimeField(null=True)
    # How often they have turned alerts off on all their devices. A browser that sees it change stays off.
    alert_resets = models.PositiveIntegerField(default=0)


class PushKey(models.Model):
    """The site's key pair for web push, in the only row: `private` as PEM, and `public` as browsers take it."""

    private = models.TextField()
    public = models.TextField()


class Subscription(models.Model):
    """A browser that takes a person's alerts. `p256dh` and `auth` are the keys that it gave."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="push_subscriptions")
    endpoint = models.TextField(unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=100)
    # The mark of the session that made it.
    session = models.CharField(max_length=64, blank=True)
    created = models.DateTimeField()


class Webhook(models.Model):
    """A Discord channel that is told about one thing. Whoever has `token` can write in that channel.

    One without a `number` has been disconnected, and is kept only for the quotations that it sent.
    """

    feed = models.CharField(max_length=64, unique=True)
    # None once their account is gone, so that those who remain can be told why it stopped.
    owner = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    # The path of the page that manages it.
    page = models.TextField()
    number = models.CharField(max_length=20)
    token = models.CharField(max_length=200)
    thread = models.CharField(max_length=20, blank=True)
    # The channel or thread that its messages land in, once that is known.
    channel = models.CharField(max_length=20, blank=True, db_index=True)
    stopped = models.BooleanField(default=False)
    # What last went wrong, until a message gets through.
    trouble = models.TextField(blank=True)
    failures = models.PositiveSmallIntegerField(default=0)
    delivered = models.DateTimeField(null=True)
    # One task at a time carries its messages, which keeps them in order: that task's ticket, and when it is to run.
    courier = models.CharField(max_length=32, blank=True)
    due = models.DateTimeField(null=True)


class Message(models.Model):
    """Text for a channel. Several may go as one of Discord's messages. One with a `source` is kept, to be edited."""

    webhook = models.ForeignKey(Webhook, on_delete=models.CASCADE, related_name="outbox")
    content = models.TextField()
    # It goes on from the one before, with no empty line between them.
    follows = models.BooleanField(default=False)
    # What it quotes, and which part of that it is. Once sent, it is deleted from the channel if it has no `content`.
    source = models.CharField(max_length=64, blank=True)
    part = models.CharField(max_length=16, blank=True)
    # More of the request that first sends it, such as its author's name and whom it may ping.
    extras = models.JSONField(default=dict)
    # The id of the notice that it carries, which goes by another channel if this is dropped.
    notice = models.UUIDField(null=True)
    # It goes by itself: it is a part, or has extras, or Discord refused several at once.
    alone = models.BooleanField(default=False)
    # The id of Discord's message, once it has gone, and whether that has yet to be edited to match.
    sent_as = models.CharField(max_length=32, blank=True)
    outdated = models.BooleanField(default=False)
    # The number of the webhook that sent it, which alone can edit it, and the thread that it went to.
    sent_by = models.CharField(max_length=20, blank=True)
    thread = models.CharField(max_length=20, blank=True)

    class Meta:
        indexes = [models.Index(fields=["webhook", "sent_as"]), models.Index(fields=["webhook", "source"])]
