"""How the web server is run."""

from pathlib import Path

from granian.cli import cli as granian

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


def run_web_server(host: str, port: int, workers: int) -> None:
    # Given a file, granian puts its package ahead of the working directory, where a stranger could shadow a module.
    target = f"{Path(config.__file__).with_name('asgi.py')}:application"
    granian([*granian_flags(host, port, workers), "--process-name=turnpost granian", "--interface=asginl", target])
