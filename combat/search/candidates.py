"""The posts that may match a search, newest first. The database knows only roughly who may read what."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import DEFAULT_DB_ALIAS
from django.db.models import Exists, OuterRef, Q, QuerySet

from combat.models import Encounter, Member, Post, Step
from combat.search.models import StepWords
from combat.search.words import fold
from combat.timeline import DAY
from combat.visibility.log import PAGE
from rules.common.state import Viewer
from rules.formats import FORMAT
from rules.storage import CAST

# A post's encounter, id and `seq`.
Candidate = tuple[str, str, int]
# How many candidates are fetched at first, which allows for some that were undone, and at most.
AT_FIRST, MOST_AT_ONCE = PAGE + 10, 2_000
# SQLite takes only so many values in a query. A name that fits more combatants than this rules out few posts anyway.
MOST_NAMED = 10_000


class Query(NamedTuple):
    """`q` holds folded terms, all of which a post must have."""

    q: list[str]
    character: str
    since: date | None
    until: date | None
    before: int | None


class Place(NamedTuple):
    encounter: Encounter
    viewer: Viewer
    # The ids of the combatants who have, or once had, the name that is searched for.
    named: set[str]


def places_of(user: User, name: str) -> dict[str, Place]:
    """Their encounters, by id. `name` is folded."""
    fields = ["id", "title", "ruleset", *["state"] * bool(name), "ledger_text"]
    places = {}
    for *values, gm in Encounter.objects.filter(members__user=user).values_list(*fields, "members__gm"):
        encounter = Encounter.from_db(DEFAULT_DB_ALIAS, fields, values)
        cast = CAST.read(encounter.state, FORMAT).combatants if name else {}
        named = {id for id, one in cast.items() if any(name in fold(each) for each in (one.name, *one.earlier_names))}
        places[encounter.id] = Place(encounter, Viewer(gm, encounter.ledger.controls(user.pk)), named)
    return places


def candidates(user: User, places: dict[str, Place], query: Query) -> Iterator[Candidate]:
    # They may have joined an encounter since `places` was read.
    return (row for row in newest_first(posts_matching(user, places, query)) if row[0] in places)


def posts_matching(user: User, places: dict[str, Place], query: Query) -> QuerySet[Post]:
    # The ORM takes longer over a long list of ids than the database does over a subquery.
    joined = Member.objects.filter(user=user).values("encounter")
    # Combatants' ids are random, so one list serves for all the encounters.
    played = [id for place in places.values() if not place.viewer.gm for id in place.viewer.controls]
    heard = Q(audience=None) | Q(encounter__in=joined.filter(gm=True)) | holds_any("audience", played)
    posts = Post.objects.filter(heard, encounter__in=joined)
    if name := fold(query.character):
        posts = posts.filter(by_character(places, name))
    if query.before is not None:
        posts = posts.filter(seq__lt=query.before)
    # A `seq` is the time, unless the clock has jumped. Two days allow for any time zone.
    jumped = Q(encounter__in=[id for id, place in places.items() if place.encounter.ledger.jumps])
    if query.since:
        posts = posts.filter(jumped | Q(seq__gte=start_of(query.since) - 2 * DAY))
    if query.until:
        posts = posts.filter(jumped | Q(seq__lt=start_of(query.until) + 2 * DAY))
    words = StepWords.objects.filter(post=OuterRef("id"))
    return posts.filter(*(Exists(words.filter(words__contains=term)) for term in query.q))


def start_of(day: date) -> int:
    return (day - date(1970, 1, 1)).days * DAY


def holds_any(field: str, ids: list[str]) -> Q:
    """One pattern, since a database takes only so many conditions."""
    return Q((f"{field}__regex", "|".join(ids))) if ids else Q(pk__in=[])


def by_character(places: dict[str, Place], name: str) -> Q:
    named = [id for place in places.values() for id in place.named]
    if len(named) > MOST_NAMED:
        return Q()
    within = Q(encounter__in=[id for id, place in places.items() if place.named])
    acted = Exists(Step.objects.filter(post=OuterRef("id"), actor__in=named))
    return (within & acted) | Exists(StepWords.objects.filter(post=OuterRef("id"), speaker__contains=name))


def newest_first(posts: QuerySet[Post]) -> Iterator[Candidate]:
    """Ordered by `seq` alone, as the index is, SQLite stops reading an encounter once its posts are too old."""
    listed, earlier, at_once = posts.order_by("-seq").values_list("encounter", "id", "seq"), Q(), AT_FIRST
    tied: dict[int, list[str]] = defaultdict(list)
    while rows := list(listed.filter(earlier)[:at_once]):
        yield from rows
        if len(rows) < at_once:
            return
        last = rows[-1][2]
        tied[last] += [id for _, id, seq in rows if seq == last]
        earlier, at_once = Q(seq__lte=last) & ~Q(id__in=tied[last]), min(at_once * 5, MOST_AT_ONCE)
