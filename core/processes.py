"""Forking processes that share the loaded site's memory, and live no longer than their parent."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.process import BaseProcess

from django.core.management import CommandError
from django.db import connections
from setproctitle import setproctitle

GRACE_SECONDS = 10
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def stop_with_parent() -> None:
    """Even after `kill -9`, so that no orphan keeps the port."""

    def watch(parent: int | None) -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(GRACE_SECONDS)
        os._exit(1)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=watch, args=[parent.pid], daemon=True).start()


def begin_as_child(title: str) -> None:
    """`title` is what `ps` shows."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    setproctitle(f"turnpost {title}")
    stop_with_parent()


def _run(title: str, job: Callable[[], object]) -> None:
    begin_as_child(title)
    try:
        job()
    except CommandError as error:
        sys.exit(f"CommandError: {error}")


def fork(title: str, job: Callable[[], object]) -> BaseProcess:
    """Call this only while the process has one thread."""
    connections.close_all()  # two processes must never share one
    multiprocessing.set_start_method("fork", force=True)  # for granian's workers too
    process = multiprocessing.Process(target=_run, args=(title, job))
    process.start()
    return process
