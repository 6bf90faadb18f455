"""Finding posts. Each candidate is judged by what its reader may see of it."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils import timezone
from msgspec import Struct

from combat.models import hearers_of
from combat.search.candidates import Query, candidates
from combat.search.places import places_of
from combat.search.reading import Reading, read_posts
from combat.search.words import Excerpt, excerpt
from combat.visibility.log import PAGE
from core.folding import fold
from core.fragments import url


class Result(Struct):
    """`excerpt` is plain text: the words before the match, the match, and those after it.

    A long post's `names` are a few from its start and its end, and the one that was searched for.
    """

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


def search_posts(user: User, query: Query) -> Results:
    """Newest first."""
    if not (query.q or query.character or query.since or query.until):
        return Results([], None)
    found: list[Result] = []
    for result in matches(user, query):
        # An imported copy has its original's `seq`, and the next page could not begin between the two.
        if len(found) >= PAGE and result.seq < found[-1].seq:
            return Results(found, found[-1].seq)
        found.append(result)
    return Results(found, None)


def matches(user: User, query: Query) -> Iterator[Result]:
    places, zone = places_of(user.pk), timezone.get_current_timezone()
    jumped = [id for id, place in places.items() if place.has_jumped] if query.since or query.until else []
    for found in candidates(user.pk, query, jumped):
        # They may have joined an encounter since `places` was read.
        posts = [post for post in found if post.encounter in places]
        heard = [post for post in posts if places[post.encounter].viewer.hears(hearers_of(post.audience))]
        for post, reading in read_posts(places, heard, query):
            if fits(reading, query):
                title, address = places[post.encounter].encounter.title, url("post", post.encounter, post.id)
                time, shown = reading.time.astimezone(zone), excerpt(reading.text, reading.folded, query.q)
                yield Result(post.encounter, title, post.id, address, post.seq, time, reading.names, reading.by, shown)


def fits(reading: Reading, query: Query) -> bool:
    return (
        all(term in reading.words for term in query.q)
        and query.allows(reading.time)
        and (not query.character or any(query.character in fold(name) for name in reading.names))
    )
