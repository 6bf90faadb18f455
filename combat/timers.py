"""When turns fall due. It all follows from the ledger, so a page works it out with no query."""

from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from combat.ledger import Deadline, Ledger, Wait, moment
from combat.timeline import HOUR, SECOND


class Timer(NamedTuple):
    wait: Wait
    # When the reminder is to go. 0 once it has.
    reminder: int
    due: int

    @property
    def rings(self) -> int:
        return self.reminder or self.due


def midnight(day: date, zone: str) -> int:
    return int(datetime.combine(day, time(), ZoneInfo(zone)).timestamp()) * SECOND


def day_of(stamp: int, zone: str) -> date:
    return moment(stamp).astimezone(ZoneInfo(zone)).date()


@lru_cache(maxsize=4_000)
def hours_after(start: int, hours: float, deadline: Deadline) -> int:
    left = round(hours * HOUR)
    if not deadline.skip:
        return start + left
    day = day_of(start, deadline.zone)
    while True:
        counts, day = day.weekday() not in deadline.skip, day + timedelta(days=1)
        end = midnight(day, deadline.zone)
        if counts:
            if start + left <= end:
                return start + left
            left -= end - start
        start = end


def is_halted(ledger: Ledger, wait: Wait) -> bool:
    return ledger.halted.get(wait.id, 0) >= wait.since


def time_reminded(ledger: Ledger, combatant: str, since: int) -> int:
    """0 if it has not been. A reminder that went early, because the clock was ahead, does not count."""
    seq = ledger.reminded.get(combatant, 0)
    time = ledger.time_of(seq)
    return time if seq >= since and time >= ledger.reading_at(seq) else 0


def timers(ledger: Ledger) -> list[Timer]:
    """A reminder that goes late, as after an outage, moves its deadline back by as much."""
    deadline = ledger.deadline
    if deadline is None:
        return []
    found = []
    for wait in ledger.waiting:
        if is_halted(ledger, wait) or not (deadline.times_gm or wait.id in ledger.players):
            continue
        since = max(wait.since, ledger.restarted, ledger.undone, ledger.handed_over.get(wait.id, 0))
        start = max(ledger.time_of(since), deadline.paused_until)
        reminded = time_reminded(ledger, wait.id, since)
        reminder = 0 if reminded >= start else hours_after(start, deadline.hours - deadline.reminder, deadline)
        found.append(Timer(wait, reminder, hours_after(reminder or reminded, deadline.reminder, deadline)))
    return found
