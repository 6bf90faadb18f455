"""`python -m config.operations.child MODULE ARGUMENTS` runs a module for as long as its supervisor wants it.

The supervisor holds the other end of standard input. That closes even on `kill -9`, so no orphan keeps the port.
"""

import importlib
import os
import runpy
import signal
import sys
import threading
import time

GRACE_SECONDS = 10


def _stop_when_closed(lifeline: int) -> None:
    os.read(lifeline, 1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os._exit(1)


def main() -> None:
    # Granian puts the working directory first on the path, where anything of the same name would shadow these.
    for package in ("characters", "combat", "rules"):
        importlib.import_module(package)
    lifeline = os.dup(sys.stdin.fileno())

    def watch() -> None:
        threading.Thread(target=_stop_when_closed, args=[lifeline], daemon=True).start()

    watch()
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=watch)  # granian's workers
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()
