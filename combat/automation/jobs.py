"""Doing what is due in one encounter. It is found without the write lock, and found again under it."""

from typing import Literal, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Profile
from combat.access import Seat
from combat.automation import automatic_turns
from combat.automation.models import AWAY, DEADLINE, Alarm
from combat.automation.notices.recipients import readers_of, runners
from combat.automation.notices.sweep import announce
from combat.automation.plans import is_ripe, play_plan
from combat.ledger import Planned, Wait, stamp
from combat.log import Log, open_log
from combat.models import Encounter, Step
from combat.scenes import scene_at, scene_of
from combat.services.undo import REWINDS
from combat.timers import is_halted, timers

# What is left then waits for the next sweep, so that one encounter cannot hold up the rest.
MOST_JOBS = 50
# After this many whole rounds in which nobody did anything by hand, deadlines stop and ask the GM.
MOST_IDLE_ROUNDS = 3


class Job(NamedTuple):
    do: Literal["note_jump", "note_undo", "plan", "away", "halt", "remind", "deadline"]
    wait: Wait | None = None
    plan: Planned | None = None
    seq: int = 0
    why: str = ""


def rounds_since(encounter: Encounter, wait: Wait, steps: QuerySet[Step]) -> int:
    """How many whole rounds have gone by since the latest of these steps."""
    seq = steps.order_by("-seq").values_list("seq", flat=True).first()
    scene = scene_at(encounter, seq) if seq else scene_of(encounter)
    return wait.round - scene.state.round - 1


def away_waits(encounter: Encounter) -> list[Wait]:
    """A stand-in who is not away takes the turn instead."""
    ledger = encounter.ledger
    waits = [wait for wait in ledger.waiting if wait.id in ledger.players and not is_halted(ledger, wait)]
    if not waits:
        return []
    away = set(Profile.objects.filter(away=True, user__memberships__encounter=encounter).values_list("user", flat=True))
    readers = readers_of(encounter) if away else {}
    return [wait for wait in waits if (users := runners(readers, ledger, [wait.id])) and away.issuperset(users)]


def why_left_alone(encounter: Encounter, wait: Wait) -> str:
    """Why the turn of someone who is away is not played at once."""
    ledger = encounter.ledger
    if ledger.restarted > max(wait.since, ledger.undone):
        return ""
    if ledger.undone >= wait.since:
        return "a step was taken back while its player is away"
    # Where everyone who is left standing is away, the fight must not play itself out in a second.
    if rounds_since(encounter, wait, encounter.steps.exclude(manner=AWAY)) >= 1:
        return "everyone has been away for a whole round"
    return ""


def next_job(encounter: Encounter) -> Job | None:
    ledger = encounter.ledger
    if ledger.is_outdated(encounter.latest, stamp()):
        return Job("note_jump")
    if encounter.archived:
        return None
    away, plans = away_waits(encounter), [plan for plan in ledger.plans if not plan.stopped]
    if ledger.waiting and (away or plans or ledger.deadline):
        since = max(ledger.undone + 1, min(wait.since for wait in ledger.waiting))
        undos = encounter.steps.filter(seq__gte=since, do__in=REWINDS).order_by("-seq")
        if seq := undos.values_list("seq", flat=True).first():
            return Job("note_undo", seq=seq)
    if plans:
        state = scene_of(encounter).state
        if ripe := next((plan for plan in plans if is_ripe(ledger, state, plan)), None):
            return Job("plan", plan=ripe)
    for wait in away:
        if not (why := why_left_alone(encounter, wait)):
            return Job("away", wait)
        # A deadline would move the fight on. Without one, only the GM can.
        if not ledger.deadline:
            return Job("halt", wait, why=why)
    now = stamp()
    ringing = next((timer for timer in timers(ledger) if timer.rings <= now), None)
    return Job("remind" if ringing.reminder else "deadline", ringing.wait) if ringing else None


def seat_for(encounter: Encounter, job: Job) -> Seat:
    """A plan is played as its author, and the rest as the site itself."""
    if job.plan is None:
        return Seat(encounter, None, member=True, gm=True)
    member = encounter.members.filter(user=job.plan.user, user__is_active=True).select_related("user").first()
    user = member.user if member else None
    return Seat(encounter, user, member=member is not None, gm=bool(member and member.gm))


def is_abandoned(encounter: Encounter, wait: Wait) -> bool:
    if encounter.ledger.restarted > encounter.ledger.last_turns.get(wait.id, 0):
        return False
    by_hand = encounter.steps.exclude(manner__in=(AWAY, DEADLINE))
    return rounds_since(encounter, wait, by_hand) >= MOST_IDLE_ROUNDS


def carry_out(log: Log, job: Job) -> None:
    if job.plan:
        play_plan(log, job.plan)
    elif job.do == "note_jump":
        log.touch()
    elif job.wait is None:
        log.ledger.undone = job.seq
        log.touch()
    elif job.do == "away":
        automatic_turns.play_by_orders(log, job.wait, AWAY)
    elif job.do == "halt":
        automatic_turns.halt(log, job.wait, job.why)
    elif job.do == "remind":
        automatic_turns.remind(log)
    elif is_abandoned(log.encounter, job.wait):
        automatic_turns.halt(log, job.wait, f"nobody has posted for {MOST_IDLE_ROUNDS} rounds")
    else:
        automatic_turns.play_late_turn(log, job.wait)


def sweep(encounter_id: str) -> None:
    """Several may run at once: a job is done only by one that still finds it due under the lock."""
    encounter = Encounter.objects.defer("notes", "opening").filter(id=encounter_id).first()
    if encounter is None:
        return None
    for _ in range(MOST_JOBS):
        if (job := next_job(encounter)) is None:
            announce(encounter_id)
            return rest(encounter)
        with open_log(seat_for(encounter, job)) as log:
            if next_job(encounter) == job:
                carry_out(log, job)
    return None


def rest(encounter: Encounter) -> None:
    """Clear the flag and set the alarm, unless someone has written since this was read."""
    due = [] if encounter.archived else [timer.rings for timer in timers(encounter.ledger)]
    rings = min(filter(None, [*due, encounter.ledger.next_look]), default=None)
    unchanged = Encounter.objects.filter(
        id=encounter.id, seq=encounter.seq, edited=encounter.edited, ledger_text=encounter.ledger_text
    )
    alarms = Alarm.objects.filter(encounter=encounter)
    with transaction.atomic():
        if not unchanged.update(unswept=False):
            return
        if rings is None:
            alarms.delete()
        elif not alarms.update(at=rings):
            Alarm.objects.create(encounter=encounter, at=rings)
