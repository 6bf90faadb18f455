"""An encounter as a line in a list, for someone who may not be one of its members."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from django.db.models import Q, QuerySet
from msgspec import Struct

from characters.library import Reader
from combat.ledger import EVERYONE, Ledger
from combat.models import Encounter, Member
from community.models import DirectoryEntry, Follow, JoinRequest, Progress

LONG_COLUMNS = ("notes", "opening", "premise")


class EncounterSummary(Struct):
    """`url` is empty unless the caller may read it. `asked` is "", "waiting" or "declined"."""

    id: str
    title: str
    ruleset: str
    game: str
    url: str
    progress: Progress
    listed: bool
    pitch: str
    gms: list[str]
    players: int | None
    last_post: datetime | None
    member: bool
    following: bool
    asked: str


def for_summaries(encounters: QuerySet[Encounter]) -> QuerySet[Encounter]:
    return encounters.select_related("entry").defer(*LONG_COLUMNS, "state")


def belongs(user: Reader) -> Q:
    return Q(id__in=Member.objects.filter(user=user.pk or 0).values("encounter"))


def entry_of(encounter: Encounter) -> DirectoryEntry | None:
    return getattr(encounter, "entry", None)


def last_open_step(ledger: Ledger) -> datetime | None:
    """A secret step must not show as a sign of life."""
    return ledger.moment_of(ledger.seqs[EVERYONE]) if EVERYONE in ledger.seqs else None


def summarise(user: Reader, encounters: Sequence[Encounter]) -> list[EncounterSummary]:
    """Of encounters that the user may know about, each with its `entry` selected. It takes three queries."""
    ids, me = [encounter.id for encounter in encounters], user.pk or 0
    members = defaultdict(list)
    rows = Member.objects.filter(encounter__in=ids).order_by("id")
    for id, *member in rows.values_list("encounter", "user", "user__username", "gm"):
        members[id].append(member)
    followed = set(Follow.objects.filter(user=me, entry__in=ids).values_list("entry", flat=True))
    declined = dict(JoinRequest.objects.filter(user=me, entry__in=ids).values_list("entry", "declined"))

    def summary(encounter: Encounter) -> EncounterSummary:
        entry = entry_of(encounter) if user.is_authenticated else None
        is_member = any(id == me for id, _, _ in members[encounter.id])
        # A spectator of an encounter that is not listed is not told who its members are.
        known = members[encounter.id] if entry or is_member else []
        return EncounterSummary(
            id=encounter.id,
            title=encounter.title,
            ruleset=encounter.ruleset,
            game=encounter.game.name,
            url=encounter.get_absolute_url() if is_member or encounter.public else "",
            progress=entry.progress if entry else Progress.FINISHED if encounter.archived else Progress.RUNNING,
            listed=entry is not None,
            pitch=entry.pitch if entry else "",
            gms=[str(name) for _, name, gm in known if gm],
            players=sum(not gm for _, _, gm in known) if known else None,
            last_post=last_open_step(encounter.ledger),
            member=is_member,
            following=encounter.id in followed,
            asked={None: "", False: "waiting", True: "declined"}[declined.get(encounter.id)],
        )

    return [summary(encounter) for encounter in encounters]
