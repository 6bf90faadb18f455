"""`turnpost serve`: the whole site in one command."""

import os
import socket
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.core.servers.basehttp import get_internal_wsgi_application

from accounts.first_moderator import make_link
from config.operations.doorbell import Doorbell
from config.operations.static_files import collect_static_files
from config.operations.supervisor import Child, supervise
from config.operations.upgrade import explained_failures, upgrade_database
from config.operations.web import run_web_server
from core.processes import fork
from core.queues import has_ready_tasks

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
        parser.allow_abbrev = False  # config.cli reads --port and --demo first, spelled out
        parser.add_argument("--port", type=int, default=8000, help="default 8000")
        parser.add_argument("--host", default=LOOPBACK, help=f"the address to listen on; default {LOOPBACK}")
        parser.add_argument("--workers", type=int, default=1, help="web processes; default 1")
        parser.add_argument("--demo", action="store_true", help="a sample site with data of its own")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if settings.DEMO and host != LOOPBACK:
            raise CommandError(f"The demo lets anyone sign in as a moderator, so it listens on {LOOPBACK} only.")
        if not 0 < port < 65536 or workers < 1:
            raise CommandError("--port must be from 1 to 65535, and --workers at least 1.")
        _refuse_unless_free(host, port)
        # In a process of its own, so that the memory that an upgrade takes is given back.
        preparation = fork("upgrade", self._prepare)
        preparation.join()
        if status := preparation.exitcode:
            raise CommandError(f"The site has not started, since preparing its data failed (status {status}).")
        self._say(f"Turnpost is starting at {settings.SITE_URL}/ with its data in {settings.DATA_DIR}")
        get_internal_wsgi_application()  # loaded once, for all the children to share
        children = [Child("web server", "granian", partial(run_web_server, host, port, workers))]
        for queue in settings.TASK_QUEUES:
            work = partial(call_command, "work", queue, until_idle=True)
            children.append(Child(f"{queue} worker", f"work {queue}", work, partial(has_ready_tasks, queue)))
        children.append(Child("timekeeper", "keep_time", partial(call_command, "keep_time")))
        supervise(children, Doorbell("rehearsals"))

    @explained_failures()
    def _prepare(self) -> None:
        if copy := upgrade_database():
            self._say(f"The database was upgraded. A copy from before is at {copy}")
        call_command("clearsessions")
        collect_static_files()
        if settings.DEMO:
            call_command("seed_demo")
        elif link := make_link():
            self._say(f"This site has no moderator yet. Open this link, which works once, to become one:\n{link}")

    def _say(self, message: str) -> None:
        self.stdout.write(message)
        self.stdout.flush()
