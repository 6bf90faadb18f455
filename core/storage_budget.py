"""How much one account may store, so that nobody can fill the disk.

Counting it all reads every row, so a worker counts an account, lets it write a little, and then counts again.
Whatever has been deleted since is thereby given back.
"""

import threading
from functools import cache, reduce
from operator import add
from typing import Any

from cachetools import TTLCache
from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import BigIntegerField, BinaryField, Func, Model, QuerySet, Subquery, TextField, Value
from django.db.models.expressions import Combinable
from django.db.models.functions import Coalesce, Length
from django.utils.module_loading import import_string
from msgspec import Struct

from core.limits import MEGABYTE
from core.prepared import Prepared
from rules.problems import Refusal

# What a row takes beside its long texts: short columns and index entries.
ROW_BYTES = 200
BETWEEN_COUNTS = 8 * MEGABYTE
# How far past its budget an account may go for urgent writes. It is more than its last batch can have overshot.
MARGIN = 40 * MEGABYTE
_lock = threading.Lock()
# User id -> what they may write before they are counted again.
_allowed: TTLCache[int, int] = TTLCache(maxsize=10_000, ttl=24 * 3600)
# User id -> the size of an account that was found full a moment ago, so that asking again and again costs no count.
_full: TTLCache[int, int] = TTLCache(maxsize=10_000, ttl=10)
# User id -> a large account's size as it was shown a moment ago, for the same reason.
_shown: TTLCache[int, "Storage"] = TTLCache(maxsize=10_000, ttl=10)


class Storage(Struct):
    """How much an account stores, and may store, in bytes."""

    used: int
    limit: int


@cache
def _long_columns(model: type[Model]) -> list[str]:
    return [field.name for field in model._meta.concrete_fields if isinstance(field, TextField | BinaryField)]


def total(rows: QuerySet[Any], each: Combinable) -> Subquery:
    """The sum of `each` over the rows, as a column of another query."""
    return Subquery(rows.order_by().values_list(Func(each, function="SUM", output_field=BigIntegerField())))


def size_of(rows: QuerySet[Any], without: str = "") -> Subquery:
    """A character counts as one byte, so that the figure is the same on either database."""
    model: type[Model] = rows.model
    lengths = (Coalesce(Length(name), 0) for name in _long_columns(model) if name != without)
    return total(rows, reduce(add, lengths, Value(ROW_BYTES)))


def size_of_row(row: Model) -> int:
    return sum(len(getattr(row, name) or "") for name in _long_columns(type(row)))


def _sizes(user_id: int) -> QuerySet[User, Any]:
    columns = (size for counter in settings.STORAGE_COUNTERS for size in import_string(counter)(user_id))
    return User.objects.filter(pk=user_id).values_list(*columns)


SIZES = Prepared(_sizes)


def used_by(user_id: int) -> int:
    return sum(size or 0 for row in SIZES.rows(user_id=user_id) for size in row)


def megabytes_for(user_id: int) -> int:
    megabytes: int = import_string(settings.STORAGE_BUDGET)(user_id) or settings.ACCOUNT_MEGABYTES
    return megabytes


def storage_of(user_id: int) -> Storage | None:
    """For the account's owner to read. There is none on a site with no limit."""
    if not settings.ACCOUNT_MEGABYTES:
        return None
    with _lock:
        storage = _shown.get(user_id)
    if storage is None:
        storage = Storage(used_by(user_id), megabytes_for(user_id) * MEGABYTE)
        if storage.used > BETWEEN_COUNTS:
            with _lock:
                _shown[user_id] = storage
    return storage


def forget_count(user_id: int) -> None:
    """After their budget has changed."""
    with _lock:
        _allowed.pop(user_id, None)
        _shown.pop(user_id, None)


def require_room(user_id: int | None, size: int = 0, urgent: bool = False) -> None:
    """Before a write. A step gives no `size`: that is known only after its roll, and a refusal must come before.

    An `urgent` write, such as ending a fight or reporting abuse, may use the margin.
    """
    if user_id is None or not settings.ACCOUNT_MEGABYTES:
        return
    with _lock:
        if _allowed.get(user_id, 0) > size:
            return
        used = _full.get(user_id)
    # Read each time, so that a raised budget holds at once in every worker.
    megabytes = megabytes_for(user_id)
    budget = megabytes * MEGABYTE
    if used is None or used < budget or (urgent and used < budget + MARGIN):
        used = used_by(user_id)
        with _lock:
            _allowed[user_id] = min(budget - used, size + BETWEEN_COUNTS)
            if used >= budget:
                _full[user_id] = used
    if used + size >= budget + (MARGIN if urgent else 0):
        still = "" if used >= budget + MARGIN or urgent else " You can still end a turn without prose, or end a fight."
        raise Refusal(
            f"An account stores at most {megabytes:,} MB, and yours has no room for this. Ask a moderator to raise "
            f"your storage budget, or delete characters, enemies or portraits that you do not need.{still}"
        )


def charge(user_id: int | None, size: int) -> None:
    """After a write."""
    with _lock:
        if user_id is not None and user_id in _allowed:
            _allowed[user_id] -= size + ROW_BYTES


def spend(user_id: int | None, size: int, urgent: bool = False) -> None:
    """For a write whose size is known beforehand."""
    require_room(user_id, size, urgent)
    charge(user_id, size)
