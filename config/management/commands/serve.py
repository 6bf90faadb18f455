"""`turnpost serve`: the whole site in one command."""

import os
import socket
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection

from accounts.first_moderator import make_link
from config.operations.supervisor import Child, supervise
from config.operations.upgrade import explained_failures, upgrade_database
from config.operations.web import granian_flags, granian_target

LOOPBACK = "127.0.0.1"


def _refuse_unless_free(host: str, port: int) -> None:
    # Granian shares a port with another granian without a word, and two sites would then answer by turns.
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise CommandError(f"Cannot listen on {host} port {port}: {reason}. Choose another with --port.") from error


class Command(BaseCommand):
    help = "Migrate, then run the web server and the background workers."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.allow_abbrev = False  # config.cli looks for --demo, spelled out
        parser.add_argument("--port", type=int, default=8000, help="default 8000")
        parser.add_argument("--host", default=LOOPBACK, help=f"the address to listen on; default {LOOPBACK}")
        parser.add_argument("--workers", type=int, default=2, help="web processes; default 2")
        parser.add_argument("--demo", action="store_true", help="a sample site with data of its own")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if settings.DEMO and host != LOOPBACK:
            raise CommandError(f"The demo lets anyone sign in as a moderator, so it listens on {LOOPBACK} only.")
        if not 0 < port < 65536 or workers < 1:
            raise CommandError("--port must be from 1 to 65535, and --workers at least 1.")
        _refuse_unless_free(host, port)
        os.environ["TURNPOST_LOCAL_URL"] = f"http://{LOOPBACK}:{port}"
        if settings.DEMO or not os.environ.get("TURNPOST_URL"):
            settings.SITE_URL = os.environ["TURNPOST_LOCAL_URL"]
        with explained_failures():
            self._prepare()
        connection.close()
        self._say(f"Turnpost is starting at {settings.SITE_URL}/ with its data in {settings.DATA_DIR}")
        children = [Child("web server", "granian", *granian_flags(host, port, workers), *granian_target())]
        children += [Child(f"{queue} worker", "config", "work", queue) for queue in settings.TASK_QUEUES]
        children.append(Child("timekeeper", "config", "keep_time"))
        supervise(children)

    def _prepare(self) -> None:
        if copy := upgrade_database():
            self._say(f"The database was upgraded. A copy from before is at {copy}")
        call_command("clearsessions")
        call_command("collectstatic", interactive=False, verbosity=0)
        if settings.DEMO:
            call_command("seed_demo")
        elif link := make_link():
            self._say(f"This site has no moderator yet. Open this link, which works once, to become one:\n{link}")

    def _say(self, message: str) -> None:
        self.stdout.write(message)
        self.stdout.flush()
