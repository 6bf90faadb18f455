"""Sending each notice by the channels that its reader has chosen."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.utils import timezone
from django_tasks import task

from accounts.notices.channels import Channel, Outcome, offered_channels
from accounts.notices.choices import choices_of, quiet_until, wants
from accounts.notices.models import Choices, Notice

logger = logging.getLogger(__name__)

RETRY_AFTER = [timedelta(minutes=minutes) for minutes in (1, 5, 30, 120, 480)]


def dispatch(notices: Sequence[Notice]) -> None:
    """For notices that are about to be stored, in the same transaction."""
    choices = choices_of({notice.user_id for notice in notices})
    for notice in notices:
        notice.listed = False
    ids: set[str] = set()
    for channel in offered_channels():
        if channel.interrupts:
            ids.update(notice.id.hex for notice in _due(channel, notices, choices))
        else:
            list(channel.send([each for each in notices if wants(choices[each.user_id], each.kind, channel)]))
    if ids:
        send_notices.enqueue(sorted(ids))


def send_again(ids: Sequence[UUID]) -> None:
    """For notices that a channel took, and then could not deliver. They go on to those that have not been tried."""
    if Notice.objects.filter(id__in=ids).update(to_send=True):
        send_notices.enqueue([id.hex for id in ids])


def _due(channel: Channel, notices: Sequence[Notice], choices: dict[int, Choices]) -> list[Notice]:
    wanted = [
        notice
        for notice in notices
        if notice.to_send and channel.id not in notice.tried and wants(choices[notice.user_id], notice.kind, channel)
    ]
    reachable = channel.reachable({notice.user_id for notice in wanted}) if wanted else set()
    return [notice for notice in wanted if notice.user_id in reachable]


@task()
def send_notices(ids: list[str], failures: int = 0) -> None:
    """Each is marked as it goes, so that a second run sends only the rest. One that was read meanwhile is not sent."""
    unsent = Notice.objects.filter(id__in=ids, to_send=True, read=False, user__is_active=True)
    notices = list(unsent.select_related("user__profile").order_by("created"))
    choices = choices_of({notice.user_id for notice in notices})
    notices = _put_off_quiet(notices, choices)
    failed: set[Notice] = set()
    for channel in offered_channels():
        if channel.interrupts:
            failed |= _send_by(channel, _due(channel, notices, choices), choices)
    if not (again := sorted(notice.id.hex for notice in failed if notice.to_send)):
        return
    if failures < len(RETRY_AFTER):
        send_notices.using(run_after=timezone.now() + RETRY_AFTER[failures]).enqueue(again, failures + 1)
    else:
        logger.error("Gave up sending notices after %d tries", failures + 1)


def _put_off_quiet(notices: list[Notice], choices: dict[int, Choices]) -> list[Notice]:
    """Those that may go now."""
    now = timezone.now()
    by_time: dict[datetime | None, list[Notice]] = defaultdict(list)
    for notice in notices:
        by_time[quiet_until(choices[notice.user_id], notice.user, now)].append(notice)
    for until, later in by_time.items():
        if until:
            send_notices.using(run_after=until).enqueue([notice.id.hex for notice in later])
    return by_time[None]


def _send_by(channel: Channel, notices: list[Notice], choices: dict[int, Choices]) -> set[Notice]:
    """Those that failed."""
    failed = set(notices)
    for notice, outcome in channel.send(notices) if notices else ():
        if outcome is not Outcome.FAILED:
            failed.discard(notice)
            notice.tried = [*notice.tried, channel.id]
            notice.to_send = not (outcome is Outcome.SENT and choices[notice.user_id].once)
            Notice.objects.filter(pk=notice.pk).update(tried=notice.tried, to_send=notice.to_send)
    return failed
