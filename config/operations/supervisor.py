"""Keeping the site's processes running until told to stop."""

import logging
import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from pathlib import Path

from django.conf import settings

from config.operations.doorbell import Doorbell
from core.processes import GRACE_SECONDS, STOP_SIGNALS, fork

logger = logging.getLogger(__name__)

_LONGEST_PAUSE = 15
_HEALTHY_AFTER = 30
_LOOK_SECONDS = 1
FAILURES_PREFIX = "failing-on-"


def failures_file() -> Path:
    """It tells the health check which of this machine's processes are failing, and exists only while some are."""
    return Path(settings.DATA_DIR, FAILURES_PREFIX + socket.gethostname())


class Child:
    """With `has_work`, its job may end, and it takes no memory until there is work again."""

    def __init__(
        self, name: str, title: str, job: Callable[[], object], has_work: Callable[[], bool] | None = None
    ) -> None:
        self.name, self._title, self._job, self._has_work = name, title, job, has_work
        self._resting = False
        self._process: BaseProcess | None = None
        self._starts_at = 0.0
        self._pause = 0.0
        self._deaths_in_a_row = 0

    def tend(self) -> None:
        """Start it if it is due, and plan a restart if it has died: later each time, if it keeps dying."""
        now = time.monotonic()
        if self._process and now - self._starts_at > _HEALTHY_AFTER:
            self._deaths_in_a_row = 0
        if self._process is None:
            if now >= self._starts_at:
                self._start(now)
        elif (status := self._process.exitcode) == 0 and self._has_work:
            self._process, self._resting, self._pause, self._deaths_in_a_row = None, True, 0, 0
            self._starts_at = now + _LOOK_SECONDS
        elif status is not None:
            self._deaths_in_a_row += 1
            self._pause = 0 if now - self._starts_at > _HEALTHY_AFTER else min(self._pause * 2 + 1, _LONGEST_PAUSE)
            logger.error("The %s stopped (status %s); restarting it in %d s", self.name, status, self._pause)
            self._process, self._starts_at = None, now + self._pause

    def wake(self) -> None:
        if self._resting:
            self._starts_at = 0

    def _start(self, now: float) -> None:
        """One that died starts without looking for work, since it has its own to pick up."""
        if self._resting and self._has_work and not self._has_work():
            self._starts_at = now + _LOOK_SECONDS
        else:
            self._process, self._starts_at, self._resting = fork(self._title, self._job), now, False

    def failure(self) -> str:
        """One that keeps dying is running for part of the time, so it has to stay up a while to count as well."""
        if self._deaths_in_a_row > 1:
            return f"The {self.name} keeps stopping."
        return "" if self._process or self._resting else f"The {self.name} has stopped."

    def stop(self) -> None:
        """Tell it, and any workers of its own, to finish."""
        if self._process:
            self._process.terminate()

    def wait(self, until: float) -> None:
        if self._process:
            self._process.join(max(0, until - time.monotonic()))
            self._process.kill()


def _report(children: list[Child]) -> None:
    failures, file = "\n".join(filter(None, (each.failure() for each in children))), failures_file()
    with suppress(OSError):  # the health check finds a full disk for itself
        if not failures:
            file.unlink(missing_ok=True)
        elif not file.exists() or file.read_text() != failures:
            draft = file.with_name(f"{file.name}.new")
            draft.write_text(failures)
            draft.replace(file)


def supervise(children: list[Child], doorbell: Doorbell) -> None:
    received: list[int] = []
    for stop in STOP_SIGNALS:
        signal.signal(stop, lambda number, _: received.append(number))
    try:
        while not received:
            for each in children:
                each.tend()
            _report(children)
            if doorbell.rings_within(0.2):
                for each in children:
                    each.wake()
    finally:
        for each in children:
            each.stop()
        until = time.monotonic() + GRACE_SECONDS
        for each in children:
            each.wait(until)
