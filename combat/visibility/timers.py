"""What the encounter page says about the clock and about plans, at no query."""

from django.utils import timezone

from combat.access import Seat
from combat.ledger import moment, stamp
from combat.timeline import SECOND
from combat.timers import Timer, is_halted, timers
from combat.visibility.board import seen_waits
from rules.common.lines import spell_names

MOST_TIMES = 3


def spell_time(at: int) -> str:
    local = timezone.localtime(moment(at))
    return f"{local:%a} {local.day} {local:%b, %H:%M}"


def seen_timers(seat: Seat) -> list[Timer]:
    seen = set(seen_waits(seat.encounter.ledger, seat.viewer))
    return [timer for timer in timers(seat.encounter.ledger) if timer.wait in seen]


def timer_lines(seat: Seat, actor: str) -> tuple[str, ...]:
    """Plain text, with times in the active zone. What concerns `actor` comes first."""
    ledger = seat.encounter.ledger
    if seat.encounter.archived or not (ledger.deadline or ledger.halted or ledger.plans):
        return ()
    return (*plan_lines(seat), *clock_lines(seat, actor))


def is_stalled(seat: Seat) -> bool:
    """Whether this is a GM who has to play a turn or restart the timer."""
    ledger = seat.encounter.ledger
    return seat.gm and not seat.encounter.archived and any(is_halted(ledger, wait) for wait in ledger.waiting)


def plan_lines(seat: Seat) -> list[str]:
    ledger, lines = seat.encounter.ledger, []
    for plan in ledger.current_plans():
        if seat.user and plan.user == seat.user.pk:
            one = seat.scene.state.combatants.get(plan.actor)
            if one and seat.viewer.runs(one):
                how = "stopped. “Plan a turn” says why, and has your prose" if plan.stopped else "is waiting to play"
                lines.append(f"Your plan for {one.name} {how}.")
    return lines


def clock_lines(seat: Seat, actor: str) -> list[str]:
    ledger, lines = seat.encounter.ledger, []
    if halted := [wait.name for wait in seen_waits(ledger, seat.viewer) if is_halted(ledger, wait)]:
        gm = seat.encounter.game.fights.gm_title
        lines.append(f"Automatic play has stopped for {spell_names(halted)}, and waits for the {gm}.")
    if ledger.deadline and ledger.deadline.paused_until > stamp():
        return [*lines, f"The timer is paused until {spell_time(ledger.deadline.paused_until)}."]
    by_minute: dict[int, list[str]] = {}
    for timer in sorted(seen_timers(seat), key=lambda timer: (timer.wait.id != actor, timer.due)):
        by_minute.setdefault(timer.due - timer.due % (60 * SECOND), []).append(timer.wait.name)
    return lines + [
        f"{spell_names(names)} {'is' if len(names) == 1 else 'are'} due by {spell_time(due)}."
        for due, names in list(by_minute.items())[:MOST_TIMES]
    ]
