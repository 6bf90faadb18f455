"""Carrying a webhook's messages to Discord, in order, from the background worker."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django_tasks import task

from config.notices import discord
from config.notices.models import Message, Webhook
from config.notices.sending import notify

RETRY_AFTER = [timedelta(seconds=seconds) for seconds in (10, 60, 300, 1_800, 7_200)]
# A task this late has been lost, as when the database failed under it, and the next message starts another.
PRESUMED_LOST = timedelta(minutes=10)
GONE = (401, 404)


def _locked(webhook_id: int) -> Webhook | None:
    return Webhook.objects.select_for_update().filter(pk=webhook_id, stopped=False).first()


@transaction.atomic
def queue_messages(webhook_id: int, texts: list[str]) -> None:
    """`texts` are in Discord's Markdown, with users' words already escaped."""
    if texts and (webhook := _locked(webhook_id)):
        pieces = (piece for text in texts for piece in discord.split(text))
        Message.objects.bulk_create(Message(webhook=webhook, content=piece) for piece in pieces)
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
    ids, content = _next_load(webhook)
    answer = discord.post(webhook, content)
    with transaction.atomic():
        webhook = _locked(webhook_id)
        if webhook and webhook.courier == courier:
            webhook.courier, webhook.due = "", None
            wait = _take_answer(webhook, answer, ids)
            if webhook.outbox.exists():
                _send_courier(webhook, wait)
            else:
                webhook.save()


def _next_load(webhook: Webhook) -> tuple[list[int], str]:
    """As many of the oldest messages as fit in one, since Discord limits the rate of requests."""
    ids: list[int] = []
    content = ""
    for id, piece in webhook.outbox.order_by("id").values_list("id", "content")[:50]:
        longer = f"{content}\n\n{piece}" if ids else piece
        if discord.length_of(longer) > discord.CONTENT_LENGTH:
            break
        ids.append(id)
        content = longer
    return ids, content


def _take_answer(webhook: Webhook, answer: discord.Answer, ids: list[int]) -> timedelta:
    """How long to wait before the next request."""
    if 200 <= answer.status < 300:
        webhook.outbox.filter(id__in=ids).delete()
        webhook.trouble, webhook.failures, webhook.delivered = "", 0, timezone.now()
    elif answer.status == 429 and answer.retry_after is not None:
        return timedelta(seconds=answer.retry_after)
    elif answer.status in GONE:
        stop(webhook, "Discord says that it no longer exists.")
    elif webhook.failures < len(RETRY_AFTER):
        webhook.trouble = f"{_describe(answer)} Turnpost will try again."
        webhook.failures += 1
        return RETRY_AFTER[webhook.failures - 1]
    else:
        webhook.trouble = f"{_describe(answer)} The waiting messages were dropped after {webhook.failures + 1} tries."
        webhook.failures = 0
        _drop_messages(webhook, "Your Discord webhook is failing.")
    return timedelta()


def _describe(answer: discord.Answer) -> str:
    if answer.status == 400:
        return "Discord refused a message. A forum channel needs the ID of one of its threads."
    return f"Discord answered with error {answer.status}." if answer.status else "Discord could not be reached."


def stop(webhook: Webhook, reason: str) -> None:
    """Until someone gives it an address again."""
    webhook.stopped, webhook.trouble, webhook.token, webhook.courier, webhook.due = True, reason, "", "", None
    Webhook.objects.filter(pk=webhook.pk).update(stopped=True, trouble=reason, token="", courier="", due=None)
    _drop_messages(webhook, "Your Discord webhook has stopped.")


def _drop_messages(webhook: Webhook, news: str) -> None:
    webhook.outbox.all().delete()
    notify([webhook.owner_id], f"{news} {webhook.trouble}", webhook.page, topic=f"webhook/{webhook.feed}")
