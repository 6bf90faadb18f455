"""One page of the log: which posts it holds, and what stands around them."""

from collections.abc import Iterable
from typing import NamedTuple, get_args
from urllib.parse import quote

from django.http import QueryDict

from combat.access import Seat
from combat.models import Encounter
from combat.views.posts import DrawnPost, draw_posts
from combat.visibility.log import PAGE, PostRow, Show, newest_posts, posts_for
from core.fragments import draw
from rules.common.board import Board
from rules.common.state import Viewer

# A page ends with the post that takes its HTML past this many characters. What the reader cannot see counts nothing.
PAGE_LENGTH = 400_000


class Bookmark(NamedTuple):
    """Where in the log a page is, and what it leaves out."""

    show: Show = "all"
    who: str = ""
    before: int | None = None
    after: int | None = None
    # A link's way to name a post, which holds however many follow it.
    post: str = ""

    @classmethod
    def asked_for(cls, query: QueryDict) -> "Bookmark":
        show: Show = next((name for name in get_args(Show) if name == query.get("show")), "all")
        seqs = (query.get("before", ""), query.get("after", ""))
        before, after = (int(text) if text.isdecimal() and len(text) < 19 else None for text in seqs)
        return cls(show, query.get("who", "")[:16], before, after, query.get("post", "")[:32])

    @property
    def query(self) -> str:
        """The filters, ready for a place in the log to be added."""
        return (f"show={self.show}&" if self.show != "all" else "") + (f"who={quote(self.who)}&" if self.who else "")


class LogPage(NamedTuple):
    """The posts, newest first, and whether there are more on each side."""

    rows: list[PostRow]
    posts: list[DrawnPost]
    newer: bool
    older: bool


class LogPanel(NamedTuple):
    page: LogPage
    query: str
    filters: str
    posts: list[DrawnPost]
    # The newest post that is no newer than the reader's last turn, if newer ones stand above it.
    first_seen: DrawnPost | None
    own_post: DrawnPost | None


def page_at(encounter: Encounter, viewer: Viewer, bookmark: Bookmark) -> LogPage:
    if bookmark.post:
        return page_with(encounter, viewer, bookmark.post)
    if bookmark == Bookmark():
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
        return LogPage(rows[::-1], drawn[::-1], newer=more, older=bookmark.after > 0)
    return LogPage(rows, drawn, newer=bookmark.before is not None, older=more)


def fill_page(posts: Iterable[DrawnPost]) -> list[DrawnPost]:
    page, length = [], 0
    for post in posts:
        page.append(post)
        length += len(post.body)
        if length > PAGE_LENGTH:
            break
    return page


def page_with(encounter: Encounter, viewer: Viewer, post_id: str) -> LogPage:
    """The newest page while the post is on it, or if this viewer has no such post."""
    page = page_at(encounter, viewer, Bookmark())
    seq = posts_for(encounter, viewer).filter(id=post_id).values_list("seq", flat=True).first()
    if seq is None or any(row.id == post_id for row in page.rows):
        return page
    return page_at(encounter, viewer, Bookmark(before=seq + 1))


def log_panel(seat: Seat, board: Board, bookmark: Bookmark, actor: str) -> LogPanel:
    encounter, ledger = seat.encounter, seat.encounter.ledger
    page = page_at(encounter, seat.viewer, bookmark)
    posts = page.posts
    last_turn = max((ledger.last_turns.get(id, 0) for id in seat.viewer.controls), default=0)
    fresh = sum(row.seq > last_turn for row in page.rows)
    first_seen = posts[fresh] if last_turn and 0 < fresh < len(posts) else None

    # The turn in hand, or the one just ended, stands in the turn panel too: on a phone the log is far below it.
    own = next((row for row in page.rows if actor and actor in row.actors and not row.talk), None)
    in_hand = own and (own.id in ledger.open_posts.get(actor, {}).values() or own is page.rows[0])
    own_post = posts[page.rows.index(own)] if own and in_hand else None

    cast = tuple((each.id, each.name) for each in board.places)
    filters = draw("combat/live/filters.jinja", show=bookmark.show, who=bookmark.who, cast=cast)
    return LogPanel(page, bookmark.query, filters, posts, first_seen, own_post)
