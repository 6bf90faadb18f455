"""Telling everyone what has happened in an encounter since they were last told."""

from typing import Any

from django.db import transaction

from accounts.notices.delivery import send
from combat.automation.notices.models import Cursor
from combat.automation.notices.outdated import withdraw_outdated
from combat.automation.notices.recipients import Readers, readers_of
from combat.automation.notices.signals import finding_news
from combat.automation.notices.step_notices import find_step_notices
from combat.automation.notices.turn_notices import find_duties
from combat.models import Encounter

# Steps that told nobody anything are read again rather than noted with a write, until there are this many.
MOST_QUIET_STEPS = 200


def announce(encounter_id: str) -> None:
    """It may be called at any time, and from several workers at once: each thing is told once."""
    while not _sweep(encounter_id):
        pass


def _sweep(encounter_id: str) -> bool:
    """All the reading and wording come before the write lock. False if another sweep wrote first."""
    encounters = Encounter.objects.select_related("cursor").defer("notes", "opening", "state")
    encounter = encounters.filter(id=encounter_id).first()
    if encounter is None:
        return True
    cursor = getattr(encounter, "cursor", None) or Cursor(encounter=encounter)
    readers = {} if encounter.archived else readers_of(encounter)
    step_notices = find_step_notices(encounter, readers, cursor.seq) if readers else []
    duties = find_duties(encounter, readers, cursor.told)
    dispatches = find_dispatches(encounter, readers)
    if not (step_notices or dispatches or duties.told != cursor.told or _should_skip_ahead(encounter, cursor)):
        withdraw_outdated(encounter)
        return True
    with transaction.atomic():
        if not cursor.version:
            Cursor.objects.bulk_create([cursor], ignore_conflicts=True)
        unmoved = Cursor.objects.filter(encounter=encounter, version=cursor.version)
        if not unmoved.update(version=cursor.version + 1, seq=encounter.seq, told=duties.told):
            return False
        duties.tell()
        send(step_notices)
        withdraw_outdated(encounter)
        for dispatch in dispatches:
            dispatch.tell()
    _ask_again_if_changed(encounter)
    return True


def find_dispatches(encounter: Encounter, readers: Readers) -> list[Any]:
    """What the apps above have to send elsewhere."""
    return [found for _, found in finding_news.send(Encounter, encounter=encounter, readers=readers) if found]


def _should_skip_ahead(encounter: Encounter, cursor: Cursor) -> bool:
    """What an archived encounter holds is no news when it is opened again."""
    quiet = encounter.steps.filter(seq__gt=cursor.seq).order_by("seq")
    return quiet[0 if encounter.archived else MOST_QUIET_STEPS :].exists()


def _ask_again_if_changed(encounter: Encounter) -> None:
    """A sweep beside this one may have read a later state, found nothing to tell, and cleared the flag."""
    swept = Encounter.objects.filter(id=encounter.id, unswept=False)
    changed = swept.exclude(seq=encounter.seq, edited=encounter.edited, ledger_text=encounter.ledger_text)
    if changed.exists():
        changed.update(unswept=True)
