"""`python -m config.operations.child MODULE ARGUMENTS` runs a module for as long as its supervisor wants it.

The supervisor holds the other end of standard input. That closes even on `kill -9`, so no orphan keeps the port.
"""

import multiprocessing
import os
import runpy
import signal
import sys
import threading
import time
from collections.abc import Callable

GRACE_SECONDS = 10


def _stop_after(wait: Callable[[], object]) -> None:
    def watch() -> None:
        wait()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(GRACE_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def stop_with_parent() -> None:
    """For granian's workers, which may be spawned, and then inherit nothing from `main`."""
    if parent := multiprocessing.parent_process():
        _stop_after(parent.join)


def main() -> None:
    lifeline = os.dup(sys.stdin.fileno())
    _stop_after(lambda: os.read(lifeline, 1))
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()
