"""Notices that stand only while their cause does: a reminder, an automatic turn that stopped, a plan that stopped."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.timesince import timeuntil

from accounts.notices.kinds import Kind
from accounts.notices.models import Notice
from combat.automation.models import Plan
from combat.automation.notices.recipients import MOST_NAMES, Readers
from combat.ledger import moment, stamp
from combat.models import Encounter
from combat.timeline import SECOND
from combat.timers import is_halted, timers
from rules.common.lines import spell_names

AFTER = {"turn": "the turn is played for you", "roll": "the site rolls for you", "post": "the story goes on"}
# A notice, and marks for its causes. Its reader is told again when there is a new one.
Standing = Iterator[tuple[Notice, list[str]]]


def pace_notices(encounter: Encounter, readers: Readers) -> Standing:
    yield from reminders(encounter, readers)
    yield from halts(encounter, readers)
    yield from stopped_plans(encounter, readers)


def reminders(encounter: Encounter, readers: Readers) -> Standing:
    ledger = encounter.ledger
    reminded = [timer for timer in timers(ledger) if not timer.reminder]
    for user, viewer in readers.items():
        waits = ledger.waiting_for(viewer)
        if theirs := [timer for timer in reminded if timer.wait in waits]:
            left = timeuntil(moment(min(timer.due for timer in theirs) + 30 * SECOND), moment(stamp()))
            names = spell_names([timer.wait.name for timer in theirs], MOST_NAMES)
            text = f"{' '.join(left.split())} left to play {names} in {encounter.title}."
            notice = Notice(
                user_id=user,
                kind=Kind.REMINDER,
                text=f"{text} After that {AFTER[theirs[0].wait.why]}.",
                headline=f"Time is running out for your turn in {encounter.title}.",
                address=encounter.get_absolute_url(),
                topic=f"reminder/{encounter.id}",
            )
            yield notice, [f"{timer.wait.id}/{ledger.reminded[timer.wait.id]}" for timer in theirs]


def halts(encounter: Encounter, readers: Readers) -> Standing:
    ledger = encounter.ledger
    for wait in ledger.waiting:
        if is_halted(ledger, wait) and (why := ledger.why_halted.get(wait.id)):
            text = f"{wait.name}'s automatic turn in {encounter.title} has stopped: {why}."
            for user in (user for user, viewer in readers.items() if viewer.gm):
                notice = Notice(
                    user_id=user,
                    kind=Kind.REMINDER,
                    text=f"{text} Play it, or restart the timer.",
                    headline=f"An automatic turn in {encounter.title} has stopped.",
                    address=reverse("deadline", args=[encounter.id]),
                    topic=f"halt/{encounter.id}/{wait.id}",
                )
                yield notice, [str(ledger.halted[wait.id])]


def stopped_plans(encounter: Encounter, readers: Readers) -> Standing:
    stopped = {(each.actor, each.user): each.since for each in encounter.ledger.current_plans() if each.stopped}
    if not stopped:
        return
    for actor, user, why in Plan.objects.filter(encounter=encounter).values_list("combatant", "user", "stopped"):
        viewer = readers.get(user)
        if why and (actor, user) in stopped and viewer and (viewer.gm or actor in viewer.controls):
            notice = Notice(
                user_id=user,
                kind=Kind.REMINDER,
                text=f"Your plan in {encounter.title} has stopped. {why}",
                headline=f"Your plan in {encounter.title} has stopped.",
                address=reverse("plan", args=[encounter.id, actor]),
                topic=f"plan/{encounter.id}/{actor}",
            )
            yield notice, [str(stopped[actor, user])]
