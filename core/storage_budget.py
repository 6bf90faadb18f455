"""How much one account may store, so that nobody can fill the disk.

Counting it all takes several queries, so a worker counts an account, lets it write a little, and then counts again.
Whatever has been deleted since is thereby given back.
"""

import threading
from typing import Any

from cachetools import TTLCache
from django.conf import settings
from django.db.models import Count, Model, QuerySet, Sum, TextField
from django.db.models.functions import Coalesce, Length
from django.utils.module_loading import import_string
from msgspec import Struct

from core.limits import MEGABYTE
from rules.problems import Refusal

# What a row takes beside its long texts: short columns and index entries.
ROW_BYTES = 200
BETWEEN_COUNTS = 8 * MEGABYTE
_lock = threading.Lock()
# User id -> what they may write before they are counted again.
_allowed: TTLCache[int, int] = TTLCache(maxsize=10_000, ttl=24 * 3600)
# Those who were found full a moment ago, so that asking again and again costs no count.
_full: TTLCache[int, bool] = TTLCache(maxsize=10_000, ttl=10)
# User id -> a large account's size as it was shown a moment ago, for the same reason.
_shown: TTLCache[int, int] = TTLCache(maxsize=10_000, ttl=10)


class Storage(Struct):
    """How much an account stores, and may store, in bytes."""

    used: int
    limit: int


def _texts_of(model: type[Model]) -> list[str]:
    return [field.name for field in model._meta.concrete_fields if isinstance(field, TextField)]


def size_of(rows: QuerySet[Any]) -> int:
    """A character counts as one byte, so that the figure is the same on either database."""
    sums = {f"{name}_size": Coalesce(Sum(Length(name)), 0) for name in _texts_of(rows.model)}
    return sum(rows.aggregate(rows_size=Count("pk") * ROW_BYTES, **sums).values())


def size_of_row(row: Model) -> int:
    return sum(len(getattr(row, name) or "") for name in _texts_of(type(row)))


def used_by(user_id: int) -> int:
    return sum(import_string(counter)(user_id) for counter in settings.STORAGE_COUNTERS)


def storage_of(user_id: int) -> Storage | None:
    """For the account's owner to read. There is none on a site with no limit."""
    if not settings.ACCOUNT_MEGABYTES:
        return None
    with _lock:
        used = _shown.get(user_id)
    if used is None:
        used = used_by(user_id)
        if used > BETWEEN_COUNTS:
            with _lock:
                _shown[user_id] = used
    return Storage(used, settings.ACCOUNT_MEGABYTES * MEGABYTE)


def require_room(user_id: int | None, size: int = 0) -> None:
    """Before a write. A step gives no `size`: that is known only after its roll, and a refusal must come before."""
    if user_id is None or not settings.ACCOUNT_MEGABYTES:
        return
    with _lock:
        if _allowed.get(user_id, 0) > size:
            return
        known_full = user_id in _full
    left = 0 if known_full else settings.ACCOUNT_MEGABYTES * MEGABYTE - used_by(user_id)
    with _lock:
        _allowed[user_id] = min(left, size + BETWEEN_COUNTS)
        if left <= 0:
            _full.setdefault(user_id, True)
    if left <= size:
        raise Refusal(
            f"An account stores at most {settings.ACCOUNT_MEGABYTES} MB, and yours has no room for this. Delete "
            "characters, enemies or portraits that you do not need, or ask whoever runs the site to raise the limit."
        )


def charge(user_id: int | None, size: int) -> None:
    """After a write."""
    with _lock:
        if user_id is not None and user_id in _allowed:
            _allowed[user_id] -= size + ROW_BYTES


def spend(user_id: int | None, size: int) -> None:
    """For a write whose size is known beforehand."""
    require_room(user_id, size)
    charge(user_id, size)
