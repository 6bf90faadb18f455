"""How the web server is run."""


def granian_flags(host: str, port: int, workers: int) -> list[str]:
    options = {
        "interface": "wsgi",
        "host": host,
        "port": port,
        "workers": workers,
        "blocking-threads": 8,  # each keeps a database connection
        "backpressure": 4096,  # each open page keeps a socket
        "workers-kill-timeout": 8,
        "respawn-interval": 1,
        "log-level": "error",
    }
    return [*(f"--{name}={value}" for name, value in options.items()), "--no-ws", "--respawn-failed-workers"]
