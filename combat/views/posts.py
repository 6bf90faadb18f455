"""A post's HTML. It is drawn from its own rows and its reader's audience alone, so its drawing can be kept."""

from collections.abc import Iterator
from functools import lru_cache
from sys import getsizeof
from typing import NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString

from characters.templatetags.books import portrait
from combat.models import Encounter
from combat.views.summaries import Glance, Routine, StepLines, glance_at, lines_of, routine_of, short_lines
from combat.visibility.fetching import next_to_fetch
from combat.visibility.log import PostRow, SeenPost, see_posts
from core.fragments import render_fragment, url
from rules.cache import SizedCache
from rules.common.state import GM, Viewer

DRAWINGS = SizedCache(megabytes=8, weigh=lambda post: getsizeof(post.html) + post.glance.size)


class DrawnPost(NamedTuple):
    id: str
    html: SafeString
    # The accounts that wrote it.
    authors: frozenset[str]
    glance: Glance
    # Empty unless it holds nothing but bookkeeping.
    routine: Routine
    # How many steps it shows.
    steps: int

    @property
    def second_copy(self) -> SafeString:
        """For a page that shows it twice. The first id in it is its own."""
        return SafeString(self.html.replace(' id="p-', ' id="re-', 1))


class LogPage(NamedTuple):
    """The posts, newest first, and whether there are more on each side."""

    rows: list[PostRow]
    posts: list[DrawnPost]
    newer: bool
    # The greatest `seq` that an older post can have, or 0 if there is none.
    floor: int


@SizedCache(megabytes=1)
def draw_lines(step: StepLines, ruleset: str) -> SafeString:
    """A turn's post is drawn again after each of its steps."""
    return render_fragment("combat/live/lines.jinja", step=step, ruleset=ruleset)


def drawing_of(encounter: Encounter, post: SeenPost, unfolded: bool = False) -> DrawnPost:
    summary, names = short_lines(post), post.names
    html = render_fragment(
        "combat/live/post.jinja",
        post=post,
        names=names,
        summary=summary,
        lines=[draw_lines(lines_of(step), encounter.ruleset) for step in post.steps],
        unfolded=unfolded,
        face=portrait(post.portrait, names[0]) if names and not post.talk else "",
        time=timezone.localtime(post.last.time),
        address=url("post", encounter.id, post.id),
        quote=url("quote_post", encounter.id, post.id),
        copy=url("copy_post", encounter.id, post.id),
    )
    authors = frozenset(step.by for step in post.steps)
    glance = glance_at(post, summary)
    return DrawnPost(post.id, html, authors, glance, routine_of(post), len(post.steps))


def draw_post(encounter: Encounter, post: SeenPost) -> SafeString:
    """For a page about this one post, where its dice are in view."""
    return drawing_of(encounter, post, unfolded=True).html


def draw_posts(encounter: Encounter, viewer: Viewer, rows: list[PostRow]) -> Iterator[DrawnPost]:
    """In the order given, fetched only as they are wanted. Players who read a post alike share one drawing."""
    zone = timezone.get_current_timezone()
    readers = {row.id: reader_of(viewer, row.insiders) for row in rows}
    keys = {row.id: (row.id, row.version, zone, readers[row.id]) for row in rows}
    drawn: dict[str, DrawnPost] = {id: kept for id, key in keys.items() if (kept := DRAWINGS.get(key))}
    for row in rows:
        if row.id not in drawn:
            wanted = [each.id for each in next_to_fetch(rows, drawn)]
            for reader in {readers[id] for id in wanted}:
                for post in see_posts(encounter, reader, [id for id in wanted if readers[id] == reader]):
                    drawn[post.id] = drawing_of(encounter, post)
                    DRAWINGS.keep(keys[post.id], drawn[post.id])
        yield drawn[row.id]


@lru_cache(maxsize=2_000)
def reader_of(viewer: Viewer, insiders: str) -> Viewer:
    """The viewer, with only those of their combatants that change how a post reads."""
    return GM if viewer.gm else Viewer(controls=viewer.controls.intersection(insiders.split()))
