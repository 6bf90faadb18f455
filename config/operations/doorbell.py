"""Wakes the supervisor as soon as one of its processes queues a task that someone is waiting for."""

import os
import select
from contextlib import suppress
from typing import Any

from django.db import transaction
from django_tasks.signals import task_enqueued


class Doorbell:
    """It rings in this process for a task of `queue`, whether that is queued here or in one forked from here."""

    def __init__(self, queue: str) -> None:
        self._queue = queue
        self._heard, self._rung = os.pipe()
        os.set_blocking(self._rung, False)
        task_enqueued.connect(self._ring_on_commit)

    def _ring_on_commit(self, task_result: Any, **_: Any) -> None:
        if task_result.task.queue_name == self._queue:
            transaction.on_commit(self._ring)

    def _ring(self) -> None:
        with suppress(BlockingIOError):  # it is ringing already
            os.write(self._rung, b".")

    def rings_within(self, seconds: float) -> bool:
        ready, _, _ = select.select([self._heard], [], [], seconds)
        return bool(ready and os.read(self._heard, 4096))
