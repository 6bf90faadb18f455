"""The GM's say over an encounter's clock."""

from datetime import date, timedelta
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, structs

from accounts.models import profile_of
from combat.access import Seat
from combat.ledger import Deadline, stamp
from combat.log import Log, open_log, refuse_if_archived
from combat.timers import day_of, midnight
from rules.common.lines import plural
from rules.problems import Refusal

Day = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
DAYS: tuple[Day, ...] = get_args(Day)
FEWEST_HOURS, MOST_HOURS = 0.01, 720
LONGEST_PAUSE = timedelta(days=366)
# The share of a turn's time that is left at the reminder, unless the GM says otherwise.
USUAL_REMINDER = 0.25


class Terms(Struct, forbid_unknown_fields=True):
    """`reminder` is in hours before the deadline. Days and dates are in the time zone of the GM who sets them."""

    hours: float
    reminder: float | None = None
    skip: Annotated[tuple[Day, ...], Meta(max_length=2 * len(DAYS))] = ()
    times_gm: bool = False
    paused_until: date | None = None


def terms_of(deadline: Deadline) -> Terms:
    paused = day_of(deadline.paused_until, deadline.zone) if deadline.paused_until > stamp() else None
    skip = tuple(DAYS[day] for day in deadline.skip)
    return Terms(deadline.hours, deadline.reminder, skip, deadline.times_gm, paused)


def given_reminder(deadline: Deadline) -> float | None:
    """None where it merely follows from the hours."""
    return deadline.reminder if deadline.reminder != deadline.hours * USUAL_REMINDER else None


def deadline_from(terms: Terms, zone: str) -> Deadline:
    if not FEWEST_HOURS <= terms.hours <= MOST_HOURS:
        raise Refusal(f"Allow from {FEWEST_HOURS} to {MOST_HOURS} hours for a turn.", "hours")
    reminder = terms.hours * USUAL_REMINDER if terms.reminder is None else terms.reminder
    if not 0 < reminder < terms.hours:
        raise Refusal(f"The reminder must go more than 0 and less than {terms.hours:g} hours before.", "reminder")
    if set(terms.skip) == set(DAYS):
        raise Refusal("Leave at least one day on which the timer runs.", "skip")
    today, until = day_of(stamp(), zone), terms.paused_until
    if until and not today < until <= today + LONGEST_PAUSE:
        raise Refusal("Pause until a day after today, and within a year.", "paused_until")
    skip = tuple(place for place, day in enumerate(DAYS) if day in terms.skip)
    return Deadline(terms.hours, reminder, skip, zone, terms.times_gm, midnight(until, zone) if until else 0)


def set_deadline(seat: Seat, terms: Terms | None) -> None:
    """Any change gives everyone a whole turn's time again, so that nobody is late by a rule they never saw."""
    seat.require_gm()
    old = seat.encounter.ledger.deadline
    # Terms that were read and sent back hold the reminder that followed from the old hours.
    if terms and old and given_reminder(old) is None and terms.hours <= old.reminder == terms.reminder:
        terms = structs.replace(terms, reminder=None)
    deadline = deadline_from(terms, profile_of(seat.person).time_zone) if terms else None
    with open_log(seat) as log:
        if deadline != log.ledger.deadline:
            log.ledger.deadline = deadline
            restart(log)


def restart_clock(seat: Seat) -> None:
    seat.require_gm()
    with open_log(seat) as log:
        restart(log)


def restart(log: Log) -> None:
    refuse_if_archived(log.encounter)
    log.ledger.restarted, log.ledger.halted, log.ledger.reminded = log.touch(), {}, {}


def spell_hours(hours: float) -> str:
    """Less than an hour is in minutes, and less than a minute in seconds."""
    if hours >= 1:
        return f"{round(hours, 2):g} hour{'s' * (round(hours, 2) != 1)}"
    seconds = max(1, round(hours * 3600))
    return plural(seconds, "second") if seconds < 60 else plural(round(seconds / 60), "minute")
