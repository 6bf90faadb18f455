"""Keeping an encounter's digest up with its log, so that a recap reads only the newest steps.

Undo and redo work at the end of the log. So while the last step of a stored digest stands, all of it is true.
"""

import msgspec
from django_tasks import task

from combat.analysis.digest import Digest
from combat.analysis.models import StoredDigest
from combat.models import Encounter, Step
from combat.services.undo import standing
from combat.states import unpacked
from rules.storage import CAST, dump

# Raise this when a digest's shape or sums change, and each is made again from its log.
FORMAT = 3
# The newest steps are never stored, since they are the ones that get undone.
UNSETTLED = 12
WORTH_STORING = 20
# Reading a step costs a unit of work for each combatant, and some more. A page's share is about 10 ms.
STEP_WORK = 25
PAGE_WORK = 20_000
WORKER_WORK = 10 * PAGE_WORK

read_digest = msgspec.json.Decoder(Digest).decode


def advance(encounter: Encounter, work: int) -> tuple[Digest, bool]:
    """The digest after a bounded stretch of reading, and whether that reached the end of the log."""
    most = max(work // (STEP_WORK + len(CAST.decode(encounter.state).combatants)), 2 * (UNSETTLED + WORTH_STORING))
    stored = StoredDigest.objects.filter(encounter=encounter, format=FORMAT).values_list("seq", "text").first()
    rows = rows_from(encounter, stored[0] if stored else 0, most)
    if stored and rows and rows[0].seq == stored[0]:
        digest, unread = read_digest(stored[1]), rows[1:]
    else:
        digest = Digest()
        unread = rows = rows_from(encounter, 0, most) if stored else rows
    settled, recent = unread[:-UNSETTLED], unread[-UNSETTLED:]
    digest.read(encounter.game, settled)
    if len(settled) >= WORTH_STORING:
        StoredDigest(encounter=encounter, format=FORMAT, seq=settled[-1].seq, text=dump(digest)).store()
    digest.read(encounter.game, recent)
    return digest, len(rows) < most


def rows_from(encounter: Encounter, seq: int, most: int) -> list[Step]:
    steps = standing(encounter).filter(seq__gte=seq).order_by("seq")
    return list(unpacked(steps.defer("text", "html")[:most]))


def digest_of(encounter: Encounter) -> tuple[Digest, bool]:
    """What a request has no time to read is left to a worker."""
    digest, whole = advance(encounter, PAGE_WORK)
    if not whole:
        catch_up.enqueue(encounter.id)
    return digest, whole


@task(queue_name="rehearsals", priority=1)
def catch_up(encounter_id: str) -> None:
    encounter = Encounter.objects.filter(id=encounter_id).first()
    if encounter and not advance(encounter, WORKER_WORK)[1]:
        catch_up.enqueue(encounter_id)
