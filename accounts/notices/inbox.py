"""A person's own notices."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.core.paginator import Page, Paginator
from django.db.models import Func, IntegerField, OuterRef, Subquery

from accounts.notice_counts import counts_of, remember_counts
from accounts.notices.models import Notice

PAGE_SIZE = 30


def count_columns() -> list[Subquery]:
    """A user's unread and waiting notices. The setting NOTICE_COUNT_COLUMNS names this."""
    mine = Notice.objects.filter(user=OuterRef("pk"))
    count = Func(template="COUNT(*)", output_field=IntegerField())
    counted = mine.filter(read=False, listed=True), mine.filter(waiting=True)
    return [Subquery(notices.values_list(count)) for notices in counted]


def page_of(user: User, number: str | None) -> "Page[Any]":
    """Newest first."""
    return Paginator(user.notices.filter(listed=True).order_by("-created", "id"), PAGE_SIZE).get_page(number)


def mark_read(user: User, ids: Iterable[UUID] | None = None) -> None:
    """Those named, or all."""
    unread = user.notices.filter(read=False, listed=True)
    marked = (unread if ids is None else unread.filter(id__in=ids)).update(read=True)
    counts = counts_of(user)
    remember_counts(user, counts._replace(unread=max(counts.unread - marked, 0)))


def read_page(user: User, number: str | None) -> "Page[Any]":
    """The page as it was before this marked it read, so that it can show what is new."""
    page = page_of(user, number)
    mark_read(user, [notice.id for notice in page if not notice.read])
    return page
