"""Background workers that pick up what a killed worker left, and clear away old tasks."""

import os
import signal
import socket
import time
from collections.abc import Callable
from datetime import timedelta
from types import FrameType
from typing import Any, TypeAlias

from django.db import connection
from django.utils import timezone
from django_tasks import TaskResultStatus
from django_tasks_db.management.commands.db_worker import Worker
from django_tasks_db.models import DBTaskResult

from core.queues import has_ready_tasks, stopping

Task: TypeAlias = "DBTaskResult[Any, Any]"

KEPT_FOR = timedelta(days=7)
PRESUMED_DEAD_AFTER = timedelta(hours=1)
CLOCK_SLACK = timedelta(minutes=5)
MOST_STARTS = 5
RETRY_AFTER = timedelta(seconds=30)
_TIDY_SECONDS = 600
# A task that the database failed under is not at fault, and runs again.
_OUTAGES = ("django.db.utils.OperationalError", "django.db.utils.InterfaceError")


def resume_tasks(is_abandoned: Callable[[Task], bool] = lambda task: True) -> None:
    for task in filter(is_abandoned, DBTaskResult.objects.running()):
        if len(task.worker_ids) >= MOST_STARTS:  # the task itself may be what kills its worker
            task.set_failed(RuntimeError(f"Its worker died {MOST_STARTS} times."))
        else:
            DBTaskResult.objects.running().filter(pk=task.pk).update(status=TaskResultStatus.READY)


class QueueWorker(Worker):
    """One machine's only worker for a queue. Its name survives a restart, which is how it knows its own tasks."""

    def __init__(self, queue: str, until_idle: bool = False) -> None:
        super().__init__(
            queue_names=[queue],
            excluded_queue_names=[],
            interval=1,
            batch=True,
            backend_name="default",
            startup_delay=False,
            max_tasks=None,
            worker_id=f"{queue}@{socket.gethostname()}"[:64],
        )
        self._queue, self._until_idle = queue, until_idle
        self._next_tidy = 0.0

    def shutdown(self, signum: int, frame: FrameType | None) -> None:
        """The library fails the task in hand at a second signal, and one Ctrl+C under `serve` brings two."""
        if self.running:
            stopping.set()
            super().shutdown(signum, frame)
        elif signum != signal.SIGTERM:
            os._exit(1)  # as if it were killed, so that the next worker takes the task up again

    def _is_abandoned(self, task: Task) -> bool:
        return (
            task.queue_name in self.queue_names
            and (
                connection.vendor == "sqlite"  # there is no other machine
                or task.worker_ids[-1:] == [self.worker_id]
                or (task.started_at or task.enqueued_at) < timezone.now() - PRESUMED_DEAD_AFTER
            )
        )

    def tidy(self) -> None:
        resume_tasks(self._is_abandoned)
        # Queued while the clock was wrongly ahead, these would wait for it to get there again.
        misdated = DBTaskResult.objects.filter(
            status=TaskResultStatus.READY, enqueued_at__gt=timezone.now() + CLOCK_SLACK
        )
        misdated.update(enqueued_at=timezone.now(), run_after=timezone.now())
        DBTaskResult.objects.finished().filter(finished_at__lt=timezone.now() - KEPT_FOR).delete()
        self._next_tidy = time.monotonic() + _TIDY_SECONDS

    def run(self) -> None:
        self.tidy()
        while self.running:
            if has_ready_tasks(self._queue):
                super().run()
            if self._until_idle:
                return
            time.sleep(self.interval)

    def run_task(self, db_task_result: Task) -> None:
        super().run_task(db_task_result)
        if db_task_result.exception_class_path in _OUTAGES and len(db_task_result.worker_ids) < MOST_STARTS:
            DBTaskResult.objects.filter(pk=db_task_result.pk).update(
                status=TaskResultStatus.READY, run_after=timezone.now() + RETRY_AFTER, exception_class_path=""
            )
        if time.monotonic() > self._next_tidy:
            self.tidy()
