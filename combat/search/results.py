"""Finding posts. Each candidate is judged by what its reader may see of it."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils import timezone
from msgspec import Struct

from combat.search.candidates import Place, Query, candidates, places_of
from combat.search.words import Excerpt, excerpt, fold, plain, without_spoilers
from combat.visibility.log import PAGE, HeardStep, in_posts, steps_heard
from combat.visibility.wording import wording_of
from core.fragments import url

# A batch has a hundred steps or more, and a result has no room for their names or their lines.
OPENING_STEPS = 6


class Result(Struct):
    """`excerpt` is plain text: the words before the match, the match, and those after it.

    A long post's `names` are those that open and close it, and the one that was searched for.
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
    places = places_of(user, fold(query.character))
    found = candidates(user, places, query)
    while rows := list(islice(found, PAGE + 1)):
        standing: dict[str, list[HeardStep]] = defaultdict(list)
        for encounter_id in {row[0] for row in rows}:
            encounter, viewer, _ = places[encounter_id]
            for heard in steps_heard(encounter, viewer, [id for within, id, _ in rows if within == encounter_id]):
                if heard.step.undone_by is None:
                    standing[heard.step.post_id].append(heard)
        for encounter_id, id, seq in rows:
            if standing[id] and (result := result_of(places[encounter_id], standing[id], seq, query)):
                yield result


def step_by(place: Place, steps: list[HeardStep], name: str) -> HeardStep | None:
    """The first that the reader can see was taken, or spoken, by someone of that name."""
    game = place.encounter.game
    likely = (each for each in steps if not each.step.actor or each.step.actor in place.named)
    return next((each for each in likely if name in fold(wording_of(game, each.step, place.viewer).name)), None)


def result_of(place: Place, steps: list[HeardStep], seq: int, query: Query) -> Result | None:
    encounter, name = place.encounter, fold(query.character)
    named = step_by(place, steps, name) if name else None
    if name and not named:
        return None
    # The last two date it, since the very last may be prose that came late.
    ends = [*range(OPENING_STEPS), len(steps) - 2, len(steps) - 1]
    telling = [each for at, each in enumerate(steps) if at in ends or each.step.text or each is named]
    post = next(in_posts(encounter.game, place.viewer, telling))
    html, time = "".join(step.html for step in post.steps), timezone.localtime(post.last.time)
    words, day = fold(plain(html)), time.date()
    if not (all(term in words for term in query.q) and (query.since or day) <= day <= (query.until or day)):
        return None
    lines = (line.text for step in post.steps[:OPENING_STEPS] for line in step.lines)
    found = excerpt(plain(without_spoilers(html)) or " ".join(lines), query.q)
    address = url("post", encounter.id, post.id)
    return Result(encounter.id, encounter.title, post.id, address, seq, time, post.names, post.by, found)
