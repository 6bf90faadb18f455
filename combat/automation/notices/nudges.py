"""A GM's reminder to whoever is holding a fight up."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.timesince import timesince, timeuntil

from accounts.notices.delivery import send, withdraw
from combat.access import Seat
from combat.automation.notices.recipients import readers_of
from combat.automation.notices.sweep import announce
from combat.automation.notices.turn_notices import turn_notice
from combat.ledger import Wait
from rules.problems import Refusal

TO = {"turn": "", "roll": " to roll", "post": " to post"}
BETWEEN_NUDGES = timedelta(hours=6)


def nudge(seat: Seat, combatant: str) -> str:
    """The nudged combatant's name. The nudge takes the place of their "your turn", and is withdrawn as that is."""
    seat.require_gm()
    encounter = seat.encounter
    wait = next((wait for wait in encounter.ledger.waiting if wait.id == combatant), None)
    if wait is None or encounter.archived:
        raise Refusal("The encounter is not waiting on them now.", "combatant")
    readers = readers_of(encounter)
    users = [user for user, viewer in readers.items() if wait in encounter.ledger.waiting_for(viewer)]
    users = [user for user in users if user != seat.person.pk]
    if not users:
        raise Refusal(f"There is nobody to nudge: {wait.name}'s turn is yours to take.", "combatant")
    announce(encounter.id)
    text = (
        f"The {encounter.game.fights.gm_title} nudges you: it is {wait.name}'s turn{TO[wait.why]} in {encounter.title}"
    )
    since = encounter.ledger.moment_of(wait.since)
    if timezone.now() - since > timedelta(hours=1):
        text += f", and has been for {timesince(since, depth=1)}"
    notices = [turn_notice(encounter, user, f"{text}.") for user in users]
    with transaction.atomic():
        _note_nudge(seat, wait)
        withdraw(notices[0].topic, users)
        send(notices)
    return wait.name


def _note_nudge(seat: Seat, wait: Wait) -> None:
    now = timezone.now()
    nudges = seat.encounter.nudges.select_for_update()
    last, first = nudges.get_or_create(
        encounter=seat.encounter, combatant=wait.id, defaults={"since": wait.since, "sent": now}
    )
    if not first and last.since == wait.since and abs(now - last.sent) < BETWEEN_NUDGES:
        left = timeuntil(last.sent + BETWEEN_NUDGES + timedelta(minutes=1))
        raise Refusal(f"{wait.name} has been nudged already. You can nudge again in {left}.", "combatant")
    last.since, last.sent = wait.since, now
    last.save()
