"""As much of a post as a search needs, as its reader sees it."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby, islice
from operator import attrgetter
from sys import getsizeof
from typing import NamedTuple

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Q

from combat.models import Step, hearers_of
from combat.packing import Base
from combat.search.candidates import Candidate, Query
from combat.search.places import Place
from combat.search.words import plain, without_spoilers
from combat.states import frame_of_base
from combat.visibility.fetching import next_to_fetch
from combat.visibility.log import STEP_FIELDS, SeenPost, SeenStep, last_in_turn, with_prose
from combat.visibility.wording import without_lines, word_step
from core.folding import fold
from core.prepared import Prepared
from rules.cache import SizedCache
from rules.formats import FORMAT
from rules.storage import CAST

# A batch has a hundred steps or more, and a result has no room for more than a few names or lines.
FEW = 4
# A database takes only so many values in a query, and an imported post can have any number of steps.
STEPS_A_QUERY = 512


class Reading(NamedTuple):
    time: datetime
    names: list[str]
    by: str
    # All its prose, folded.
    words: str
    # What a result may show of it, and the same folded.
    text: str
    folded: str


class Row(NamedTuple):
    """Enough of a Step to tell whether to read it."""

    id: int
    post: str
    seq: int
    time: int
    actor: str
    do: str
    audience: str | None
    undone_by: int | None
    has_prose: bool


ROWS = Prepared(
    lambda post_ids: (
        Step.objects.filter(post__id__in=post_ids)
        .annotate(has_prose=~Q(text=""))
        .order_by("seq")
        .values_list(*Row._fields)
    )
)
STEPS = Prepared(
    lambda ids: Step.objects.filter(id__in=ids).values_list(*STEP_FIELDS, frame_of_base(), "author__username")
)
READINGS = SizedCache(megabytes=2, weigh=lambda reading: sum(map(getsizeof, reading)))


def read_posts(places: dict[str, Place], posts: list[Candidate], query: Query) -> Iterator[tuple[Candidate, Reading]]:
    """In the order given, and fetched only as they are wanted. One that cannot match may be left out."""
    keys = {post.id: (post.id, post.version, places[post.encounter].viewer, query.character) for post in posts}
    read: dict[str, Reading | None] = {id: kept for id, key in keys.items() if (kept := READINGS.get(key))}
    for post in posts:
        if post.id not in read:
            wanted = {each.id: places[each.encounter] for each in next_to_fetch(posts, read)}
            read |= dict.fromkeys(wanted)
            for id, reading in read_afresh(wanted, query):
                read[id] = reading
                READINGS.keep(keys[id], reading)
        if found := read[post.id]:
            yield post, found


def read_afresh(places: dict[str, Place], query: Query) -> Iterator[tuple[str, Reading]]:
    """`places` are by the post's id."""
    heard = defaultdict(list)
    for row in map(Row._make, ROWS.stream(post_ids=list(places))):
        if places[row.post].viewer.hears(hearers_of(row.audience)):
            heard[row.post].append(row)
    times = {id: time_of(places[id], rows) for id, rows in heard.items()}
    standing = {id: [row for row in rows if row.undone_by is None] for id, rows in heard.items()}
    told = [row for id, rows in standing.items() if rows and query.allows(times[id]) for row in telling(rows)]
    for id, steps in groupby(see(places, told), attrgetter("post")):
        yield id, reading_of(places[id], SeenPost(id, False, "", list(steps)), standing[id], times[id], query.character)


def time_of(place: Place, rows: list[Row]) -> datetime:
    """As the log and the post's `seq` have it, which an undo does not set back."""
    last = last_in_turn(rows)
    return place.encounter.ledger.moment_of(last.seq, last.time)


def telling(rows: list[Row]) -> list[Row]:
    """Those with a post's prose, its first few names and its end."""
    turns = [row.seq for row in rows if row.do == "end_turn"][:FEW]
    wanted = {*turns, *[row.seq for row in rows if row.actor][-1:], last_in_turn(rows).seq}
    return [row for row in rows if row.has_prose or row.seq in wanted]


def see(places: dict[str, Place], rows: list[Row], with_lines: bool = False) -> list[SeenStep]:
    """In the order given. Unlike a page of the log, they come from many encounters in one query."""
    seen, word = {}, word_step if with_lines else without_lines
    for start in range(0, len(rows), STEPS_A_QUERY):
        for *values, base, author in STEPS.stream(ids=[row.id for row in rows[start : start + STEPS_A_QUERY]]):
            step = Step.from_db(DEFAULT_DB_ALIAS, STEP_FIELDS, values)
            place = places[step.post_id]
            step.encounter, step.base = place.encounter, Base(step.base_seq, base)
            seen[step.pk] = with_prose(word(place.encounter.game, step, place.viewer), step, place.viewer, author or "")
    # An encounter may have been deleted meanwhile.
    return [seen[row.id] for row in rows if row.id in seen]


def reading_of(place: Place, post: SeenPost, rows: list[Row], time: datetime, name: str) -> Reading:
    """`post` has only the telling ones of its `rows`."""
    names = post.names
    if name and not any(name in fold(each) for each in names):
        names += islice(names_like(name, place, rows), 1)
    html = "".join(step.html for step in post.steps)
    text, shown = plain(html), without_spoilers(html)
    words = folded = fold(text)
    if not text or shown != html:
        text = plain(shown) or opening_lines(place, rows)
        folded = fold(text)
    return Reading(time, names, post.by, words, text, folded)


def opening_lines(place: Place, rows: list[Row]) -> str:
    steps = see({rows[0].post: place}, rows[:FEW], with_lines=True)
    return " ".join(line.text for step in steps for line in step.lines)


def names_like(name: str, place: Place, rows: list[Row]) -> Iterator[str]:
    """Of those whom the reader can see act or speak in the middle of a long post."""
    cast = CAST.read(place.encounter.state, FORMAT).combatants
    named = {id for id, one in cast.items() if any(name in fold(each) for each in (one.name, *one.earlier_names))}
    likely = (row for row in rows if row.actor in named or (row.do == "post" and not row.actor))
    return (step.name for row in likely for step in see({row.post: place}, [row]) if name in fold(step.name))
