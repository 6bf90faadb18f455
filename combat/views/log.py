"""One page of the log: which posts it holds, and what stands around them."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple, get_args
from urllib.parse import quote

from django.http import QueryDict

from combat.access import Seat
from combat.models import Encounter
from combat.views.posts import DrawnPost, LogPage, draw_posts
from combat.views.summaries import spell_run
from combat.views.unread import Unread, unread_on
from combat.visibility.log import PAGE, PostRow, Show, newest_posts, posts_for
from core.fragments import draw
from rules.common.board import Board
from rules.common.state import Viewer

# A page ends with the post that takes it past this many characters of HTML, or this many steps, each of which has to
# be worded. What the reader cannot see counts nothing.
PAGE_LENGTH = 400_000
PAGE_STEPS = 250
SHOWS: tuple[Show, ...] = get_args(Show)


class Bookmark(NamedTuple):
    """Where in the log a page is, and what it leaves out."""

    show: Show = "all"
    who: str = ""
    before: int | None = None
    after: int | None = None
    # A link's way to name a post, which holds however many follow it.
    post: str = ""
    oldest_first: bool = False

    @classmethod
    def asked_for(cls, query: QueryDict) -> "Bookmark":
        show: Show = next((name for name in SHOWS if name == query.get("show")), "all")
        seqs = (query.get("before", ""), query.get("after", ""))
        before, after = (int(text) if text.isdecimal() and len(text) < 19 else None for text in seqs)
        oldest_first = query.get("order") == "oldest"
        if oldest_first and before is None:
            after = after or 0
        return cls(show, query.get("who", "")[:16], before, after, query.get("post", "")[:32], oldest_first)

    @property
    def is_filtered(self) -> bool:
        return self.show != "all" or bool(self.who)

    @property
    def query(self) -> str:
        """The filters and the order, ready for a place in the log to be added."""
        return (
            (f"show={self.show}&" if self.show != "all" else "")
            + (f"who={quote(self.who)}&" if self.who else "")
            + ("order=oldest&" if self.oldest_first else "")
        )


NEWEST = Bookmark()


class Run(NamedTuple):
    """Posts that stand together, under the id of the oldest. With a `summary` they are folded into that line."""

    id: str
    summary: str
    posts: list[DrawnPost]


class LogPanel(NamedTuple):
    page: LogPage
    bookmark: Bookmark
    filters: str
    # The posts in the order that they are read in. Where there are two parts, the unread posts are one of them.
    parts: list[list[Run]]
    unread: Unread


def page_at(encounter: Encounter, viewer: Viewer, bookmark: Bookmark) -> LogPage:
    if bookmark.post:
        return page_with(encounter, viewer, bookmark.post)
    if bookmark == NEWEST:
        found = newest_posts(encounter, viewer)
    else:
        posts = posts_for(encounter, viewer, bookmark.show, bookmark.who)
        if bookmark.after is not None:
            posts = posts.filter(seq__gt=bookmark.after).reverse()
        elif bookmark.before is not None:
            posts = posts.filter(seq__lt=bookmark.before)
        found = [PostRow(*row) for row in posts.values_list(*PostRow._fields)[: PAGE + 1]]
    drawn = fill_page(draw_posts(encounter, viewer, found[:PAGE]))
    rows, more = found[: len(drawn)], len(found) > len(drawn)
    if bookmark.after is not None:
        return LogPage(rows[::-1], drawn[::-1], newer=more, floor=bookmark.after)
    return LogPage(rows, drawn, newer=bookmark.before is not None, floor=found[len(drawn)].seq if more else 0)


def fill_page(posts: Iterable[DrawnPost]) -> list[DrawnPost]:
    page, length, steps = [], 0, 0
    for post in posts:
        page.append(post)
        length, steps = length + len(post.html), steps + post.steps
        if length > PAGE_LENGTH or steps > PAGE_STEPS:
            break
    return page


def page_with(encounter: Encounter, viewer: Viewer, post_id: str) -> LogPage:
    """The newest page while the post is on it, or if this viewer has no such post."""
    page = page_at(encounter, viewer, NEWEST)
    seq = posts_for(encounter, viewer).filter(id=post_id).values_list("seq", flat=True).first()
    if seq is None or any(row.id == post_id for row in page.rows):
        return page
    return page_at(encounter, viewer, Bookmark(before=seq + 1))


def in_runs(posts: list[DrawnPost], oldest_first: bool) -> list[Run]:
    runs = []
    for is_routine, group in groupby(posts, lambda post: bool(post.routine)):
        run = list(group)
        in_time = run if oldest_first else run[::-1]
        routine = tuple(each for post in in_time for each in post.routine) if is_routine else ()
        runs.append(Run(in_time[0].id, spell_run(routine) if len(routine) > 1 else "", run))
    return runs


def log_panel(seat: Seat, board: Board, bookmark: Bookmark, reads: bool) -> LogPanel:
    """`reads` is whether it is this reader's own page, on which their place is kept."""
    page = page_at(seat.encounter, seat.viewer, bookmark)
    is_kept = reads and not bookmark.is_filtered
    unread = unread_on(seat, page, bookmark.oldest_first) if is_kept else Unread()
    new = unread.new
    parts = [page.posts[:new], page.posts[new:]] if 0 < new < len(page.posts) else [page.posts]
    if bookmark.oldest_first:
        parts = [part[::-1] for part in reversed(parts)]
    cast = tuple((each.id, each.name) for each in board.places)
    filters = draw(
        "combat/live/filters.jinja",
        encounter_id=seat.encounter.id,
        show=bookmark.show,
        who=bookmark.who,
        oldest_first=bookmark.oldest_first,
        other_order=bookmark._replace(oldest_first=not bookmark.oldest_first).query,
        cast=cast,
    )
    return LogPanel(page, bookmark, filters, [in_runs(part, bookmark.oldest_first) for part in parts], unread)
