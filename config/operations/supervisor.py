"""Keeping the site's processes running until told to stop."""

import logging
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings

import config
from config.operations import child

logger = logging.getLogger(__name__)

_LONGEST_PAUSE = 15
_HEALTHY_AFTER = 30
FAILURES_PREFIX = "failing-on-"


def failures_file() -> Path:
    """It tells the health check which of this machine's processes are failing, and exists only while some are."""
    return Path(settings.DATA_DIR, FAILURES_PREFIX + socket.gethostname())


class Child:
    def __init__(self, name: str, module: str, *arguments: str) -> None:
        self.name = name
        # -P keeps the working directory off the path, where another `config` could shadow ours.
        self._command = [sys.executable, "-P", "-m", child.__name__, module, *arguments]
        self._process: subprocess.Popen[bytes] | None = None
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
                path = filter(None, [os.environ.get("PYTHONPATH"), str(Path(config.__file__).parent.parent)])
                # By default glibc gives each thread a heap of its own, which threads that share one GIL do not need.
                environment = {"MALLOC_ARENA_MAX": "2", **os.environ, "PYTHONPATH": os.pathsep.join(path)}
                self._process = subprocess.Popen(self._command, stdin=subprocess.PIPE, env=environment)
                self._starts_at = now
        elif (status := self._process.poll()) is not None:
            self._deaths_in_a_row += 1
            self._pause = 0 if now - self._starts_at > _HEALTHY_AFTER else min(self._pause * 2 + 1, _LONGEST_PAUSE)
            logger.error("The %s stopped (status %s); restarting it in %d s", self.name, status, self._pause)
            self.release()
            self._process, self._starts_at = None, now + self._pause

    def failure(self) -> str:
        """One that keeps dying is running for part of the time, so it has to stay up a while to count as well."""
        if self._deaths_in_a_row > 1:
            return f"The {self.name} keeps stopping."
        return "" if self._process else f"The {self.name} has stopped."

    def release(self) -> None:
        """Tell it, and any workers of its own, to finish."""
        if self._process and self._process.stdin:
            self._process.stdin.close()

    def wait(self) -> None:
        if self._process:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(child.GRACE_SECONDS + 1)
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


def supervise(children: list[Child]) -> None:
    received: list[int] = []
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda number, _: received.append(number))
    try:
        while not received:
            for each in children:
                each.tend()
            _report(children)
            time.sleep(0.2)
    finally:
        for each in children:
            each.release()
        for each in children:
            each.wait()
