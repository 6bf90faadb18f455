"""Notices of single steps: a whisper, a newcomer, and whatever a game flags in a step's outcome."""

from collections.abc import Iterator
from typing import Literal

from django.contrib.auth.models import User
from django.db.models import Q, TextField, Value
from django.db.models.functions import Concat, Substr

from accounts.notices.kinds import Kind
from accounts.notices.models import Notice
from combat.automation.notices.recipients import Readers, gms, runners
from combat.forum.addresses import place_of
from combat.forum.transcripts.rows import IMPORTED
from combat.models import Encounter, hearers_of
from combat.visibility.log import SeenStep, see_step
from rules.common.state import UNSEEN
from rules.storage import ALERTS, WHISPER

Cause = Literal["whisper", "newcomer", "asked", "for_gm"]
# The kind of notice that each gives, and how its headline starts.
SORTS: dict[Cause, tuple[Kind, str]] = {
    "whisper": (Kind.WHISPER, "You have a whisper"),
    "newcomer": (Kind.NEWCOMER, "There is a new player"),
    "asked": (Kind.REQUEST, "Someone asks for you"),
    "for_gm": (Kind.REQUEST, "Someone needs your answer"),
}

# The database passes over the bulk of a burst, which tells nobody anything.
MAY_TELL = (
    Q(do="post", intent__contains='"to"')
    | Q(do="post", intent__contains='"secret"')
    | Q(do="join")
    | Q(outcome__contains='"asked"')
    | Q(outcome__contains='"for_gm"')
)


def find_step_notices(encounter: Encounter, readers: Readers, after: int) -> list[Notice]:
    """A reader is told of the latest of each kind from each source, and only those steps are worded."""
    steps = encounter.steps.filter(MAY_TELL, seq__gt=after, seq__lte=encounter.seq, undone_by=None)
    rows = steps.exclude(author=None, manner__startswith=IMPORTED).order_by("seq")
    latest: dict[tuple[int, Cause, str], int] = {}
    for seq, author, actor, audience, do, intent, outcome, format in rows.values_list(
        "seq", "author", "actor", "audience", "do", "intent", "outcome", "format"
    ):
        heard_by = hearers_of(audience)
        for cause, users in concerned(encounter, readers, author, do, intent, outcome, format):
            source = {"whisper": "", "newcomer": str(author)}.get(cause, actor)
            latest |= {(user, cause, source): seq for user in users - {author} if readers[user].hears(heard_by)}
    full = {step.seq: step for step in encounter.steps.filter(seq__in=set(latest.values())).select_related("author")}
    notices = []
    for (user, cause, source), seq in latest.items():
        seen = see_step(encounter.game, full[seq], readers[user])
        if text := word(encounter, cause, seen, spoken_for=bool(full[seq].actor)):
            notice = Notice(
                user_id=user,
                kind=SORTS[cause][0],
                text=text,
                headline=f"{SORTS[cause][1]} in {encounter.title}.",
                address=encounter.get_absolute_url() + place_of(seen.post),
                topic=f"{cause}/{encounter.id}/{source}",
                # A step that leaves the GM's answer wanted is sent as the GM's turn.
                to_send=not (cause == "for_gm" and seq == encounter.ledger.gm_wanted),
            )
            notices.append(notice)
    return notices


def concerned(
    encounter: Encounter, readers: Readers, author: int | None, do: str, intent: str, outcome: str, format: int
) -> Iterator[tuple[Cause, set[int]]]:
    if do == "post":
        whisper = WHISPER.read(intent, format)
        yield "whisper", runners(readers, encounter.ledger, whisper.to) | (gms(readers) if whisper.secret else set())
    if do == "join" and author in readers.keys() - gms(readers):
        yield "newcomer", gms(readers)
    if alerts := ALERTS.read(outcome, format):
        yield "asked", runners(readers, encounter.ledger, alerts.asked)
        if alerts.for_gm:
            yield "for_gm", gms(readers)


def word(encounter: Encounter, cause: Cause, step: SeenStep, spoken_for: bool) -> str:
    """A whisper's own words stay on the site, where they can be edited or removed."""
    if cause == "whisper":
        speaker = (step.name or UNSEEN) if spoken_for else f"The {encounter.game.fights.gm_title}"
        return f"{speaker} whispers to you in {encounter.title}."
    said = " ".join(line.text for line in step.lines[:3])
    if cause == "newcomer":
        return f"{step.by} has come to {encounter.title}: {said}"
    return said and f"In {encounter.title}: {said}"


def forget_newcomer(user: User) -> None:
    """Take an account's name off the front of the notices that it has come to a fight."""
    about = Notice.objects.filter(topic__startswith="newcomer/", topic__endswith=f"/{user.pk}")
    about.update(text=Concat(Value("Someone"), Substr("text", len(user.username) + 1), output_field=TextField()))
