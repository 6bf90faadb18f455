"""The rounds that the background worker makes: every encounter that was written to, or whose alarm is ringing."""

import logging
import time
from datetime import timedelta

from django.db import DatabaseError, InterfaceError, connection
from django.db.models import Max, Min
from django.utils import timezone

from accounts.models import Profile
from accounts.notices.models import Notice
from combat.automation.jobs import sweep
from combat.automation.models import Alarm
from combat.ledger import stamp
from combat.models import Encounter
from combat.timeline import SECOND, SLIGHT

logger = logging.getLogger(__name__)

RETRY_AFTER = 30 * SECOND
# How long the clock must have run steadily after a jump before anything is done by it.
STEADY_AFTER = 15 * SECOND


def uptime() -> int:
    """Microseconds by a clock that nobody sets."""
    return time.monotonic_ns() // 1_000


def redate_notices() -> None:
    """Those from a short jump ahead. If many days' worth lie ahead, it is more likely the clock that is behind."""
    now = timezone.now()
    ahead = Notice.objects.filter(created__gt=now + timedelta(microseconds=SLIGHT), user__date_joined__lte=now)
    span = ahead.aggregate(first=Min("created"), last=Max("created"))
    if span["first"] and span["last"] - span["first"] < timedelta(hours=1):
        ahead.update(created=now)


class Timekeeper:
    """What it remembers only saves work: a new one takes up where another was killed."""

    def __init__(self) -> None:
        self.away: set[int] = set()
        self.failed: dict[str, int] = {}
        self.boot_time = stamp() - uptime()
        # The uptime at which to trust the clock, and look for what it has misdated. None once that is done.
        self.steady_at: int | None = 0

    def tick(self) -> None:
        now = stamp()
        if not self.trusts_clock(now):
            return
        self.notice_absences()
        self.failed = {id: at for id, at in self.failed.items() if uptime() < at + RETRY_AFTER}
        unswept = Encounter.objects.filter(unswept=True).order_by("seq").values_list("id", flat=True)
        ringing = Alarm.objects.filter(at__lte=now).order_by("at").values_list("encounter", flat=True)
        for id in dict.fromkeys([*unswept, *ringing]):
            if id not in self.failed:
                self.sweep_alone(id)

    def trusts_clock(self, now: int) -> bool:
        """A jump that is over in a few seconds must not send every reminder and play every turn."""
        boot_time, before = now - uptime(), self.boot_time
        self.boot_time = boot_time
        if abs(boot_time - before) > SLIGHT:
            self.steady_at = uptime() + STEADY_AFTER
        if self.steady_at is not None and uptime() >= self.steady_at:
            Encounter.objects.filter(time__gt=now + SLIGHT).update(unswept=True)
            redate_notices()
            self.steady_at = None
        return self.steady_at is None

    def notice_absences(self) -> None:
        """Going away is no write to an encounter, so nothing else would have it swept."""
        away = set(Profile.objects.filter(away=True).values_list("user", flat=True))
        if gone := away - self.away:
            Encounter.objects.filter(members__user__in=gone, archived=False).update(unswept=True)
        self.away = away

    def sweep_alone(self, encounter_id: str) -> None:
        try:
            sweep(encounter_id)
        except Exception:
            logger.exception("Encounter %s could not be swept, and will be tried again.", encounter_id)
            self.failed[encounter_id] = uptime()
            if not connection.in_atomic_block:
                connection.close()  # it may be what failed

    def tick_through_outages(self) -> bool:
        """False if the database could not be reached."""
        try:
            self.tick()
        except (DatabaseError, InterfaceError) as error:
            logger.warning("The timekeeper cannot use the database: %s", error)
            connection.close()
            return False
        return True
