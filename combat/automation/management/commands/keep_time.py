"""`turnpost keep_time`: plays planned, away and late turns, and announces what happens. `serve` runs it."""

import signal
import threading
from typing import Any

from django.core.management import BaseCommand

from combat.automation.worker import Timekeeper

PAUSE_SECONDS, OUTAGE_SECONDS = 1, 5


class Command(BaseCommand):
    help = "Play planned, away and late turns, and queue notices. Any number of these may run at once."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        stopping, keeper = threading.Event(), Timekeeper()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stopping.set())
        while not stopping.is_set():
            stopping.wait(PAUSE_SECONDS if keeper.tick_through_outages() else OUTAGE_SECONDS)
