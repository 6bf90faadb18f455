"""Carrying a webhook's messages to Discord, in order, from the background worker."""

import secrets
from collections.abc import Iterable
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django_tasks import task

from accounts.notices import discord
from accounts.notices.delivery import notify
from accounts.notices.dispatch import send_again
from accounts.notices.models import Message, Notice, Webhook

RETRY_AFTER = [timedelta(seconds=seconds) for seconds in (10, 60, 300, 1_800, 7_200)]
# A task this late has been lost, as when the database failed under it, and the next message starts another.
PRESUMED_LOST = timedelta(minutes=10)
MOST_AT_ONCE = 50
REMOVED = "> *Removed by a moderator.*"


def _locked(webhook_id: int) -> Webhook | None:
    return Webhook.objects.select_for_update().filter(pk=webhook_id, stopped=False).first()


def unsent(webhook: Webhook) -> QuerySet[Message]:
    return webhook.outbox.filter(sent_as="").order_by("id")


def _to_edit(webhook: Webhook) -> QuerySet[Message]:
    return webhook.outbox.filter(outdated=True, sent_by=webhook.number).order_by("id")


@transaction.atomic
def queue_message(
    webhook_id: int, markdown: str, extras: dict[str, Any] | None = None, notice: UUID | None = None
) -> None:
    """Users' words must be escaped already."""
    if markdown and (webhook := _locked(webhook_id)):
        Message.objects.bulk_create(
            Message(webhook=webhook, content=piece, extras=extras or {}, alone=bool(extras), notice=notice)
            for piece in discord.split(markdown)
        )
        _call_courier(webhook)


@transaction.atomic
def mirror(webhook_id: int, source: str, parts: dict[str, str], extras: dict[str, Any]) -> None:
    """Make the channel show these parts of a source, a message each, by sending, editing and deleting what differs."""
    webhook = _locked(webhook_id)
    before = {row.part: row for row in Message.objects.select_for_update().filter(webhook=webhook_id, source=source)}
    changed = [row for part, row in before.items() if row.content != parts.get(part, "")]
    for row in changed:
        row.content, row.outdated = parts.get(row.part, ""), True
    # A stopped or disconnected webhook makes the edits once it is connected again.
    Message.objects.bulk_update(changed, ["content", "outdated"])
    if webhook:
        added = Message.objects.bulk_create(
            Message(webhook=webhook, source=source, part=part, content=content, extras=extras, alone=True)
            for part, content in parts.items()
            if part not in before
        )
        if added or changed:
            _call_courier(webhook)


@transaction.atomic
def retract(webhook_id: int, sources: Iterable[str]) -> None:
    """Blank out quotations that share a message with other text, as those that Turnpost 1.0 sent do."""
    webhook = _locked(webhook_id)
    quotations = Message.objects.filter(webhook=webhook_id, source__in=sources)
    if quotations.update(content=REMOVED, outdated=True) and webhook:
        _call_courier(webhook)


def drop(messages: QuerySet[Message]) -> None:
    """Give up on messages that have not gone."""
    send_again([id for id in messages.values_list("notice", flat=True) if id])
    messages.delete()


def _call_courier(webhook: Webhook) -> None:
    if webhook.due is None or webhook.due < timezone.now() - PRESUMED_LOST:
        _send_courier(webhook)


def _send_courier(webhook: Webhook, wait: timedelta = timedelta()) -> None:
    webhook.courier, webhook.due = secrets.token_hex(8), timezone.now() + wait
    webhook.save()
    deliver.using(run_after=webhook.due).enqueue(webhook.pk, webhook.courier)


@task(priority=-10)
def deliver(webhook_id: int, courier: str) -> None:
    """One request a run, behind all other tasks, so that a dead webhook holds the queue for one timeout at most."""
    webhook = Webhook.objects.filter(pk=webhook_id, courier=courier).first()
    if webhook is None:
        return
    unsent(webhook).filter(content="").delete()
    load = _next_edit(webhook) or _next_load(webhook)
    answer = discord.send(webhook, _joined(load), load[0]) if load else None
    with transaction.atomic():
        webhook = _locked(webhook_id)
        if webhook and webhook.courier == courier:
            webhook.courier, webhook.due = "", None
            wait = _take_answer(webhook, answer, load) if answer else timedelta()
            if wait is not None and (unsent(webhook) | _to_edit(webhook)).exists():
                _send_courier(webhook, wait)
            else:
                webhook.save()


def _next_edit(webhook: Webhook) -> list[Message]:
    """All that went as the first of Discord's messages that is out of date."""
    outdated = _to_edit(webhook).first()
    return list(webhook.outbox.filter(sent_as=outdated.sent_as).order_by("id")) if outdated else []


def _next_load(webhook: Webhook) -> list[Message]:
    """As many of the oldest messages as fit in one, since Discord limits the rate of requests."""
    load: list[Message] = []
    for message in unsent(webhook).exclude(content="")[:MOST_AT_ONCE]:
        longer = [*load, message]
        length = discord.length_of(_joined(longer)) + sum(len(REMOVED) for each in longer if each.source)
        if load and (load[0].alone or message.alone or length > discord.CONTENT_LENGTH):
            break
        load = longer
    return load


def _joined(load: list[Message]) -> str:
    return "".join(("\n" if message.follows else "\n\n") + message.content for message in load).lstrip("\n")


def _take_answer(webhook: Webhook, answer: discord.Answer, load: list[Message]) -> timedelta | None:
    """How long to wait before the next request; None to wait for the next message."""
    rows = webhook.outbox.filter(id__in=[message.id for message in load])
    if answer.ok:
        _note_sent(webhook, rows, load, load[0].sent_as or answer.id)
        if not load[0].sent_as:
            webhook.channel = webhook.channel or answer.channel
        if webhook.trouble:
            withdraw_warnings(webhook)
        webhook.trouble, webhook.failures, webhook.delivered = "", 0, timezone.now()
    elif answer.status == 429 and answer.retry_after is not None:
        return timedelta(seconds=answer.retry_after)
    elif answer.code == discord.UNKNOWN_MESSAGE:
        # Someone has deleted it from the channel. Its rows stay, or it would be sent again as new.
        rows.update(outdated=False)
    elif load[0].sent_as and load[0].thread != webhook.thread and answer.code in discord.FOR_THE_THREAD:
        # A thread that it has left must not hold up the present one.
        _take_refusal(webhook, answer, rows, load)
    elif answer.ends_the_webhook:
        stop(webhook, answer.reason)
    elif answer.refuses_the_message:
        _take_refusal(webhook, answer, rows, load)
    elif webhook.failures < len(RETRY_AFTER):
        webhook.trouble = f"{answer.reason} The site will try again."
        webhook.failures += 1
        return RETRY_AFTER[webhook.failures - 1]
    else:
        webhook.trouble = f"{answer.reason} The waiting messages were dropped after {webhook.failures + 1} tries."
        webhook.failures = 0
        drop(unsent(webhook))
        _tell(webhook, f"Your Discord webhook is failing. {webhook.trouble}")
        return None
    return timedelta()


def _note_sent(webhook: Webhook, rows: QuerySet[Message], load: list[Message], message_id: str) -> None:
    if not (message_id and any(message.source for message in load)):
        rows.delete()
        return
    if not _joined(load):
        # It has been deleted, so whatever has taken its place since must go as a new message.
        rows.update(sent_as="", sent_by="", outdated=False)
        return
    # What was changed during the request has yet to be edited.
    as_sent = {message.id: message.content for message in load}
    current = [id for id, content in rows.values_list("id", "content") if content == as_sent[id]]
    rows.filter(sent_as="").update(sent_as=message_id, sent_by=webhook.number, thread=webhook.thread)
    rows.filter(id__in=current).update(outdated=False)


def _take_refusal(webhook: Webhook, answer: discord.Answer, rows: QuerySet[Message], load: list[Message]) -> None:
    """It says nothing of the next message, so only the one at fault is dropped."""
    webhook.failures = 0
    if load[0].sent_as:
        webhook.trouble = (
            f"{answer.reason} It holds words that were changed or removed, so please delete it in Discord."
        )
        rows.update(outdated=False)
    elif len(load) == 1:
        webhook.trouble = f"{answer.reason} It was left out, and the others go on."
        drop(rows)
    else:
        rows.update(alone=True)
        return
    # It stays true when the next message gets through, so it has a topic of its own.
    _tell(webhook, webhook.trouble, topic=f"refused/{webhook.feed}")


def stop(webhook: Webhook, reason: str) -> None:
    """Until someone gives it an address again."""
    _shut(webhook, reason)
    _tell(webhook, f"Your Discord webhook has stopped. {reason}")


def disown(webhook: Webhook, name: str, reason: str, keepers: Iterable[int]) -> None:
    """Stop a webhook whose owner may no longer have it, and tell those who could connect another."""
    _shut(webhook, reason)
    news, topic = f"The Discord channel of {name} has stopped. {reason}", _topic(webhook)
    notify(keepers, f"{news} Connect it again to go on.", webhook.page, topic=topic)
    # Its page is closed to them now.
    notify(filter(None, [webhook.owner_id]), news, "/", topic=topic)


def _shut(webhook: Webhook, reason: str) -> None:
    webhook.stopped, webhook.trouble, webhook.token, webhook.courier, webhook.due = True, reason, "", "", None
    Webhook.objects.filter(pk=webhook.pk).update(stopped=True, trouble=reason, token="", courier="", due=None)
    drop(unsent(webhook))


def _tell(webhook: Webhook, news: str, topic: str = "") -> None:
    notify(filter(None, [webhook.owner_id]), news, webhook.page, topic=topic or _topic(webhook))


def withdraw_warnings(webhook: Webhook) -> None:
    """It is no longer failing or stopped."""
    Notice.objects.filter(topic=_topic(webhook)).delete()


def _topic(webhook: Webhook) -> str:
    return f"webhook/{webhook.feed}"
