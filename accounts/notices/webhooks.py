"""Connecting a Discord channel, and what its keepers may see of it."""

from datetime import datetime
from typing import Annotated, Literal, NamedTuple

from django.db import IntegrityError, transaction
from msgspec import Meta, Struct

from accounts.notices.discord import Address, parse_address
from accounts.notices.models import Message, Webhook
from accounts.notices.outbox import drop, queue_message, unsent, withdraw_warnings
from rules.problems import Refusal


class Connection(Struct, forbid_unknown_fields=True):
    """`address` is what Discord's Copy Webhook URL gives. A forum channel needs a thread, here or in the address."""

    address: Annotated[str, Meta(max_length=1_000)]
    thread_id: Annotated[str, Meta(max_length=100)] = ""


class SeenWebhook(Struct):
    """`address` has its token left out, and `queued` counts the messages that have yet to go."""

    status: Literal["none", "working", "failing", "stopped"] = "none"
    address: str = ""
    thread_id: str = ""
    owner: str = ""
    trouble: str = ""
    queued: int = 0
    delivered: datetime | None = None


class Feed(NamedTuple):
    """Something that the caller may send to Discord: an unsaved webhook, and a first message to show that it works."""

    webhook: Webhook
    greeting: str


def connect(feed: Feed, connection: Connection) -> None:
    connect_to(feed, parse_address(connection.address, connection.thread_id))


def connect_to(feed: Feed, address: Address) -> None:
    """In place of the feed's last channel, if it had one."""
    webhook = feed.webhook
    webhook.number, webhook.token, webhook.thread = address
    try:
        with transaction.atomic():
            # Whichever address sent these may be connected again, and can then edit them.
            sent = list(Message.objects.select_for_update().filter(webhook__feed=webhook.feed).exclude(sent_as=""))
            drop(Message.objects.filter(webhook__feed=webhook.feed, sent_as=""))
            Webhook.objects.filter(feed=webhook.feed).delete()
            withdraw_warnings(webhook)
            webhook.save()
            for message in sent:
                message.webhook = webhook
            Message.objects.bulk_create(sent)
            queue_message(webhook.pk, feed.greeting)
    except IntegrityError:
        raise Refusal("Someone else connected a channel at the same moment. Look at theirs first.") from None


@transaction.atomic
def disconnect(feed: Feed) -> None:
    """Its address is forgotten. Its quotations are not, since a moderator may yet remove one."""
    webhooks = Webhook.objects.filter(feed=feed.webhook.feed)
    webhooks.update(number="", token="", thread="", channel="", owner=None, stopped=True, courier="", due=None)
    drop(Message.objects.filter(webhook__in=webhooks, sent_as=""))
    webhooks.filter(outbox=None).delete()
    withdraw_warnings(feed.webhook)


def see_webhook(feed: Feed) -> SeenWebhook:
    webhook = Webhook.objects.filter(feed=feed.webhook.feed).exclude(number="").select_related("owner").first()
    if webhook is None:
        return SeenWebhook()
    return SeenWebhook(
        status="stopped" if webhook.stopped else "failing" if webhook.trouble else "working",
        address=f"https://discord.com/api/webhooks/{webhook.number}/…",
        thread_id=webhook.thread,
        owner=webhook.owner.username if webhook.owner else "",
        trouble=webhook.trouble,
        queued=unsent(webhook).count(),
        delivered=webhook.delivered,
    )
