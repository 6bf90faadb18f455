"""Finding posts. Each candidate is judged by what its reader may see of it."""

from collections.abc import Iterator
from datetime import datetime
from itertools import chain
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.utils import timezone
from msgspec import Struct

from combat.search.candidates import Place, Query, candidates, places_of
from combat.search.words import Excerpt, excerpt, fold, plain, without_spoilers
from combat.visibility.log import PAGE, SeenPost, last_in_turn, rows_heard, see_rows
from core.fragments import url

# A batch has a hundred steps or more, and a result has no room for more than a few names or lines.
FEW = 4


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
    places = places_of(user, fold(query.character))
    for encounter_id, post_id, seq in candidates(user, places, query):
        place = places[encounter_id]
        rows = list(rows_heard(place.encounter, place.viewer, [post_id]))
        standing = [row for row in rows if row.undone_by is None]
        if standing and (result := result_of(place, standing, seq, time_of(place, rows), query)):
            yield result


def time_of(place: Place, rows: list[Any]) -> datetime:
    """As the log and the post's `seq` have it, which an undo does not set back."""
    last = last_in_turn(rows)
    return timezone.localtime(place.encounter.ledger.moment_of(last.seq, last.time))


def see(place: Place, rows: list[Any]) -> SeenPost:
    """Some of one post's steps."""
    return next(see_rows(place.encounter, place.viewer, rows))


def telling(rows: list[Any]) -> list[Any]:
    """Those with its prose, its first few names and its end."""
    turns = [row.seq for row in rows if row.do == "end_turn"][:FEW]
    wanted = {*turns, *[row.seq for row in rows if row.actor][-1:], last_in_turn(rows).seq}
    return [row for row in rows if row.text or row.seq in wanted]


def name_like(name: str, place: Place, rows: list[Any], known: list[str]) -> str:
    """That of someone whom the reader can see act or speak. The rows are read only if none of the `known` fits."""
    likely = (row for row in rows if row.actor in place.named or (row.do == "post" and not row.actor))
    others = (each for row in likely for each in see(place, [row]).names)
    return next((each for each in chain(known, others) if name in fold(each)), "")


def result_of(place: Place, rows: list[Any], seq: int, time: datetime, query: Query) -> Result | None:
    encounter, post = place.encounter, see(place, telling(rows))
    html = "".join(step.html for step in post.steps)
    words, day, names = fold(plain(html)), time.date(), post.names
    if not (all(term in words for term in query.q) and (query.since or day) <= day <= (query.until or day)):
        return None
    if name := fold(query.character):
        if not (named := name_like(name, place, rows, names)):
            return None
        names = list(dict.fromkeys([*names, named]))
    text = plain(without_spoilers(html))
    text = text or " ".join(line.text for step in see(place, rows[:FEW]).steps for line in step.lines)
    address = url("post", encounter.id, post.id)
    return Result(encounter.id, encounter.title, post.id, address, seq, time, names, post.by, excerpt(text, query.q))
