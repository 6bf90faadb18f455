"""Giving people notices. All of it happens in the caller's transaction, so a notice stands or falls with its cause."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from accounts.notices.dispatch import dispatch
from accounts.notices.kinds import Kind
from accounts.notices.models import Notice

KEPT_FOR = timedelta(days=90)
# So that a run of whispers is one alert.
STILL_NEWS = timedelta(minutes=15)


def notify(
    users: Iterable[User | int],
    text: str,
    address: str,
    key: str = "",
    *,
    topic: str = "",
    kind: Kind = Kind.OTHER,
    headline: str = "",
) -> None:
    """Tell users, or their ids, some plain text that leads to a path on this site.

    Nobody is told twice under one `key`. A notice on a `topic` takes the place of the one before it. Text that holds a
    secret needs a `headline` without it, for a locked phone.
    """
    ids = {user if isinstance(user, int) else user.pk for user in users}
    wording = {"text": text, "headline": headline, "address": address}
    send([Notice(user_id=id, kind=kind, key=key or None, topic=topic, **wording) for id in ids])


def send(notices: Sequence[Notice]) -> None:
    """For notices that differ from reader to reader. Deleted and suspended accounts are passed over."""
    if not notices:
        return
    with transaction.atomic():
        readers = User.objects.filter(pk__in={notice.user_id for notice in notices}, is_active=True)
        active = set(readers.values_list("pk", flat=True))
        fresh = _supersede([notice for notice in notices if notice.user_id in active])
        dispatch(fresh)
        Notice.objects.bulk_create(fresh, ignore_conflicts=True)
        oldest_kept = timezone.now() - KEPT_FOR
        # Not all that are older, or a clock that jumped a year ahead would empty every inbox.
        Notice.objects.filter(created__range=(oldest_kept - KEPT_FOR, oldest_kept), waiting=False).delete()


def _supersede(notices: list[Notice]) -> list[Notice]:
    """Those that are left to store, once each has reworded or removed the earlier one on its topic."""
    on_topic = {(notice.user_id, notice.topic): notice for notice in notices if notice.topic}
    earlier = Notice.objects.filter(user__in={user for user, _ in on_topic}, topic__in={name for _, name in on_topic})
    outdated = []
    for old in earlier:
        place = old.user_id, old.topic
        if place not in on_topic:
            continue
        if old.read or old.created < timezone.now() - STILL_NEWS:
            outdated.append(old.pk)
        else:
            reword(on_topic.pop(place))
    Notice.objects.filter(pk__in=outdated).delete()
    return [*on_topic.values(), *(notice for notice in notices if not notice.topic)]


def reword(notice: Notice) -> None:
    """Bring the stored notice on this one's topic up to date, without telling its reader again."""
    stored = Notice.objects.filter(user=notice.user_id, topic=notice.topic)
    stored.update(text=notice.text, headline=notice.headline, address=notice.address)


def withdraw(topic: str, users: Iterable[int]) -> None:
    """What was said on this topic no longer holds, so whatever has not been sent yet never will be."""
    Notice.objects.filter(user__in=users, topic=topic).delete()
