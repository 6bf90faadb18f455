"""Listing an encounter in the directory, and finding one there."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from msgspec import Struct

from combat.access import Seat
from combat.models import Encounter
from community.models import DirectoryEntry, Follow
from community.summaries import entry_of, for_summaries
from core.storage_budget import spend
from rules.limits import Note
from rules.problems import Refusal

FOLLOWING = "following"
SHELVES = {
    "": Q(),
    "recruiting": Q(archived=False, entry__recruiting=True),
    "running": Q(archived=False, entry__recruiting=False),
    "finished": Q(archived=True),
}


class EntryTerms(Struct, forbid_unknown_fields=True):
    """`pitch` is plain text, for every member of the site to read."""

    recruiting: bool = False
    pitch: Note = ""


def all_listed() -> QuerySet[Encounter]:
    return for_summaries(Encounter.objects.filter(entry__isnull=False))


def listed_encounter(encounter_id: str) -> Encounter:
    return get_object_or_404(all_listed(), id=encounter_id)


def directory(user: User, show: str) -> QuerySet[Encounter]:
    """Those that recruit come first and the finished last. Within each, the latest to be listed is first."""
    shelves = SHELVES | {FOLLOWING: Q(id__in=Follow.objects.filter(user=user).values("entry"))}
    if show not in shelves:
        raise Refusal(f"Choose from {', '.join(filter(None, shelves))}.", "show")
    return all_listed().filter(shelves[show]).order_by("archived", "-entry__recruiting", "-entry__listed", "id")


@transaction.atomic
def list_encounter(seat: Seat, terms: EntryTerms) -> None:
    seat.require_gm()
    encounter = seat.encounter
    spend(seat.person.pk, len(terms.pitch))
    entry = entry_of(encounter) or DirectoryEntry(encounter=encounter, told_seq=encounter.seq)
    if terms.recruiting and not entry.recruiting:
        entry.listed = timezone.now()
        entry.requests.filter(declined=True).delete()
    entry.recruiting, entry.pitch = terms.recruiting, terms.pitch.strip()
    entry.told_progress = entry.told_progress or entry.progress
    entry.save()
    # The worker tells its followers.
    Encounter.objects.filter(id=encounter.id).update(unswept=True)


def unlist_encounter(seat: Seat) -> None:
    """Its followers and its requests go with it."""
    seat.require_gm()
    DirectoryEntry.objects.filter(encounter=seat.encounter).delete()
