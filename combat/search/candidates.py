"""The posts that may match a search, newest first. The database knows nothing of who may read what."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from combat.models import Member, Post, Step
from combat.search.models import StepWords
from combat.timeline import DAY
from combat.visibility.log import PAGE
from core.prepared import Argument, Prepared

# One more than a page tells whether there is another, and a few more allow for those that their reader cannot see.
AT_ONCE = PAGE + 3


class Query(NamedTuple):
    """A post must have all the terms in `q`. They and `character` are folded."""

    q: list[str]
    character: str
    since: date | None
    until: date | None
    before: int | None

    def allows(self, time: datetime) -> bool:
        if not (self.since or self.until):
            return True
        day = timezone.localdate(time)
        return (self.since or day) <= day <= (self.until or day)


class Candidate(NamedTuple):
    """Fields of a Post."""

    id: str
    encounter: str
    seq: int
    version: int
    audience: str | None
    size: int


def in_reach(user_id: int, before: list[int], since: list[int], until: list[int], jumped: list[str]) -> Q:
    """For posts and their words alike. A bound is a list of one `seq` or none, and no day bounds the `jumped`."""
    mine = Q(encounter__in=Member.objects.filter(user__id=user_id).values("encounter"))
    days = Q(*(Q(seq__gte=seq) for seq in since), *(Q(seq__lt=seq) for seq in until))
    return Q(mine, *(Q(seq__lt=seq) for seq in before), days | Q(encounter__id__in=jumped) if jumped else days)


def posts_with(names: list[str], passed: list[str]) -> QuerySet[Post]:
    return Post.objects.filter(*(Q(names__contains=name) for name in names)).exclude(id__in=passed)


def newest(rows: QuerySet[Any], *fields: str) -> QuerySet[Any, Any]:
    """Ordered by `seq` alone and with no join, SQLite stops reading an encounter once its rows are too old."""
    return rows.order_by("-seq").values_list(*fields)[:AT_ONCE]


def by_post(names: list[str], passed: list[str], **reach: Any) -> QuerySet[Any, Any]:
    return newest(posts_with(names, passed).filter(in_reach(**reach)), *Candidate._fields)


def by_words(terms: list[str], names: list[str], passed: list[str], **reach: Any) -> QuerySet[Any, Any]:
    """A post's prose can be in several steps, so any term but the first may be in another of them."""
    same_post = Q(encounter=OuterRef("encounter"), seq=OuterRef("seq"))
    rest = StepWords.objects.filter(same_post).exclude(step=OuterRef("step"))
    others = (Q(words__contains=term) | Exists(rest.filter(words__contains=term)) for term in terms[1:])
    words = StepWords.objects.filter(in_reach(**reach), Q(words__contains=terms[0]), *others)
    if names or passed:
        words = words.filter(Exists(posts_with(names, passed).filter(same_post)))
    steps = Step.objects.filter(id__in=newest(words, "step")).order_by("-post__seq")
    return steps.values_list(*(f"post__{field}" for field in Candidate._fields))


BY_POST = Prepared(by_post)
BY_WORDS = Prepared(by_words)


def start_of(day: date) -> int:
    return (day - date(1970, 1, 1)).days * DAY


def candidates(user_id: int, query: Query, jumped: list[str]) -> Iterator[list[Candidate]]:
    """A few at a time. A `seq` is the time, but for the encounters whose clock has `jumped`."""
    asked: dict[str, Argument] = {
        "user_id": user_id,
        "names": [query.character] if query.character else [],
        # Two days allow for any time zone.
        "since": [start_of(query.since) - 2 * DAY] if query.since else [],
        "until": [start_of(query.until) + 2 * DAY] if query.until else [],
        "jumped": jumped,
    }
    if query.q:
        # The longest is the likeliest to be rare.
        asked["terms"] = sorted(query.q, key=len, reverse=True)
    before, passed = [] if query.before is None else [query.before], list[str]()
    while rows := (BY_WORDS if query.q else BY_POST).rows(**asked, before=before, passed=passed):
        found = list(dict.fromkeys(Candidate(*row) for row in rows))
        yield found
        if len(rows) < AT_ONCE:
            return
        # An imported copy has its original's `seq`, so more may be left at the last one.
        last = found[-1].seq
        if before != [last + 1]:
            before, passed = [last + 1], []
        passed += [each.id for each in found if each.seq == last]
