"""`turnpost work QUEUE`: a background worker. `serve` runs one while a queue has tasks."""

import logging
import os
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from config.operations.queues import QueueWorker
from config.operations.upgrade import explained_failures


class Command(BaseCommand):
    help = "Run one queue's background tasks. Run at most one for each queue on a machine."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("queue", choices=settings.TASK_QUEUES)
        parser.add_argument("--until-idle", action="store_true", help="end when no task is due")

    def handle(self, *args: Any, queue: str, until_idle: bool, **options: Any) -> None:
        if queue == "rehearsals" and hasattr(os, "nice"):
            os.nice(15)  # simulations take what processor time the pages leave
        logging.getLogger("django_tasks_db").setLevel(logging.ERROR)
        worker = QueueWorker(queue, until_idle)
        worker.configure_signals()
        with explained_failures():
            worker.run()
