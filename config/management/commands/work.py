"""`turnpost work QUEUE`: a background worker. `serve` runs one for each queue."""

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

    def handle(self, *args: Any, queue: str, **options: Any) -> None:
        if queue == "rehearsals" and hasattr(os, "nice"):
            os.nice(15)  # simulations take what processor time the pages leave
        logging.getLogger("django_tasks_db").setLevel(logging.ERROR)
        worker = QueueWorker(queue)
        worker.configure_signals()
        with explained_failures():
            worker.run()
