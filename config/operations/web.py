"""How the web server is run."""

from pathlib import Path

import config


def granian_flags(host: str, port: int, workers: int) -> list[str]:
    options = {
        "host": host,
        "port": port,
        "workers": workers,
        "backpressure": 4096,  # each open page keeps a socket
        "workers-kill-timeout": 8,
        "respawn-interval": 1,
        "log-level": "error",
    }
    return [*(f"--{name}={value}" for name, value in options.items()), "--no-ws", "--respawn-failed-workers"]


def granian_target() -> list[str]:
    # Given a file, granian puts its package ahead of the working directory, where another `rules` could shadow ours.
    return ["--interface=asginl", f"{Path(config.__file__).with_name('asgi.py')}:application"]
