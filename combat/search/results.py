"""Finding posts. The database picks candidates, and each is then judged by what its reader may see of it."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime
from itertools import islice
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from msgspec import Struct

from combat.models import Encounter, Member, Post
from combat.search.models import StepWords
from combat.search.words import Excerpt, excerpt, fold, plain, without_spoilers
from combat.timeline import DAY
from combat.visibility.log import PAGE, SeenPost, see_posts
from core.fragments import url
from rules.common.state import Viewer
from rules.formats import FORMAT
from rules.storage import CAST

# The most candidates that are fetched at once.
MOST_AT_ONCE = 2_000


class Query(NamedTuple):
    """`q` holds folded terms, all of which a post must have."""

    q: list[str]
    character: str
    since: date | None
    until: date | None
    before: int | None


class Result(Struct):
    """`excerpt` is plain text: the words before the match, the match, and those after it."""

    encounter: str
    title: str
    post: str
    url: str
    seq: int
    time: datetime
    names: list[str]
    by: str
    excerpt: Excerpt


class Results(NamedTuple):
    results: list[Result]
    # What `before` is for the next page, if there is one.
    before: int | None


class Place(NamedTuple):
    encounter: Encounter
    viewer: Viewer


def search_posts(user: User, query: Query) -> Results:
    """Newest first."""
    if not (query.q or query.character or query.since or query.until):
        return Results([], None)
    found: list[Result] = []
    for result in matches(places_of(user, with_state=bool(query.character)), query):
        # An imported copy has its original's `seq`, and the next page could not begin between the two.
        if len(found) >= PAGE and result.seq < found[-1].seq:
            return Results(found, found[-1].seq)
        found.append(result)
    return Results(found, None)


def places_of(user: User, with_state: bool) -> dict[str, Place]:
    fields = ["encounter__title", "encounter__ruleset", "encounter__ledger_text", *["encounter__state"] * with_state]
    members = Member.objects.filter(user=user).select_related("encounter").only("gm", *fields)
    return {
        each.encounter_id: Place(each.encounter, Viewer(each.gm, each.encounter.ledger.controls(user.pk)))
        for each in members
    }


def matches(places: dict[str, Place], query: Query) -> Iterator[Result]:
    found = by_character(places, query) if fold(query.character) else newest_first(candidates(places, query))
    while rows := list(islice(found, PAGE + 1)):
        seen: dict[str, SeenPost] = {}
        for encounter_id in {row[0] for row in rows}:
            ids = [id for within, id, _ in rows if within == encounter_id]
            seen.update((post.id, post) for post in see_posts(*places[encounter_id], ids))
        for encounter_id, id, seq in rows:
            if id in seen and (result := result_of(places[encounter_id].encounter, seen[id], seq, query)):
                yield result


def newest_first(posts: QuerySet[Post], *more: str) -> Iterator[tuple[Any, ...]]:
    """Each one's encounter, id and `seq`, and any `more` columns.

    Ordered by `seq` alone, as the index is, SQLite stops reading an encounter once its posts are too old to matter.
    """
    listed, earlier, at_once = posts.order_by("-seq").values_list("encounter", "id", "seq", *more), Q(), PAGE + 1
    tied: dict[int, list[str]] = defaultdict(list)
    while rows := list(listed.filter(earlier)[:at_once]):
        yield from rows
        if len(rows) < at_once:
            return
        last = rows[-1][2]
        tied[last] += [id for _, id, seq, *_ in rows if seq == last]
        earlier, at_once = Q(seq__lte=last) & ~Q(id__in=tied[last]), min(at_once * 5, MOST_AT_ONCE)


def by_character(places: dict[str, Place], query: Query) -> Iterator[tuple[Any, ...]]:
    """A short name fits hundreds of combatants, and the database would try each of their ids on every post."""
    name = fold(query.character)
    named, own, within = combatants_named(places, name)
    speeches = StepWords.objects.filter(post=OuterRef("id"), speaker__contains=name)
    posts = candidates(places, query).annotate(spoke=Exists(speeches)).filter(Q(encounter__in=within) | Q(spoke=True))
    for encounter_id, id, seq, actors, insiders, spoke in newest_first(posts, "actors", "insiders", "spoke"):
        if spoke or named.intersection(actors.split()) or own.intersection(insiders.split()):
            yield encounter_id, id, seq


def candidates(places: dict[str, Place], query: Query) -> QuerySet[Post]:
    posts = Post.objects.filter(encounter__in=list(places))
    run = [id for id, place in places.items() if place.viewer.gm]
    # Combatants' ids are random, so one list serves for all the encounters.
    played = [id for place in places.values() if not place.viewer.gm for id in place.viewer.controls]
    posts = posts.filter(Q(encounter__in=run) | Q(audience=None) | holds_any("audience", played))
    words = StepWords.objects.filter(post=OuterRef("id"))
    if query.before is not None:
        posts = posts.filter(seq__lt=query.before)
    # A `seq` is the time, unless the clock has jumped. Two days allow for any time zone.
    jumped = Q(encounter__in=[id for id, place in places.items() if place.encounter.ledger.jumps])
    if query.since:
        posts = posts.filter(jumped | Q(seq__gte=start_of(query.since) - 2 * DAY))
    if query.until:
        posts = posts.filter(jumped | Q(seq__lt=start_of(query.until) + 2 * DAY))
    return posts.filter(*(Exists(words.filter(words__contains=term)) for term in query.q))


def start_of(day: date) -> int:
    return (day - date(1970, 1, 1)).days * DAY


def holds_any(field: str, ids: list[str]) -> Q:
    """One pattern, since a database takes only so many conditions."""
    return Q((f"{field}__regex", "|".join(ids))) if ids else Q(pk__in=[])


def combatants_named(places: dict[str, Place], name: str) -> tuple[set[str], set[str], set[str]]:
    """All of them, those whose secret posts the reader may see too, and the encounters that they are in."""
    named = [
        (one.id, viewer.runs(one), encounter.id)
        for encounter, viewer in places.values()
        for one in CAST.read(encounter.state, FORMAT).combatants.values()
        if name in fold(one.name)
    ]
    return {id for id, _, _ in named}, {id for id, is_run, _ in named if is_run}, {within for _, _, within in named}


def result_of(encounter: Encounter, post: SeenPost, seq: int, query: Query) -> Result | None:
    standing = [step for step in post.steps if not step.undone]
    html = "".join(step.html for step in standing)
    time = timezone.localtime(post.last.time)
    words, day = fold(plain(html)), time.date()
    names = list(dict.fromkeys(step.name for step in standing if step.name))
    if (
        not standing
        or not all(term in words for term in query.q)
        or (query.character and not any(fold(query.character) in fold(name) for name in names))
        or not (query.since or day) <= day <= (query.until or day)
    ):
        return None
    text = plain(without_spoilers(html)) or " ".join(line.text for step in standing for line in step.lines)
    address = url("post", encounter.id, post.id)
    return Result(encounter.id, encounter.title, post.id, address, seq, time, names, post.by, excerpt(text, query.q))
