"""A transaction for the busiest writers, who take SQLite's one write lock in turn."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import FileIO

from django.core.files import locks
from django.db import DEFAULT_DB_ALIAS, OperationalError, connections, transaction


@contextmanager
def queued_transaction() -> Iterator[None]:
    """SQLite's own waiters sleep longer and longer, so in a crowd newcomers overtake them until they time out.

    A file lock wakes the next in line at once, and the system frees it if its holder is killed.
    """
    database = connections[DEFAULT_DB_ALIAS]
    # Inside a transaction the write lock is held already, and whoever is first in line may be waiting for it.
    if database.vendor != "sqlite" or database.in_atomic_block:
        with transaction.atomic():
            yield
        return
    give_up = time.monotonic() + database.settings_dict["OPTIONS"]["timeout"]
    with FileIO(f"{database.settings_dict['NAME']}-queue", "a") as line:
        locks.lock(line, locks.LOCK_EX)
        if time.monotonic() > give_up:  # or each in line would wait out a stuck database in turn
            raise OperationalError("database is locked")
        with transaction.atomic():
            yield
