"""Which of a page's posts its reader has yet to read, and the button that marks them all as read."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from combat.access import Seat, seat_at
from combat.ledger import Seq
from combat.services.reading import latest_turn, mark_read
from combat.views.posts import LogPage
from core.refusals import show_refusal
from rules.parsing import parse


class Unread(NamedTuple):
    # The `seq` after which the unread posts begin.
    after: int = 0
    # How many posts of the page are newer than that, and how many of those need reading.
    new: int = 0
    to_read: int = 0
    # Whether there may be more of them on other pages.
    has_more: bool = False
    # For reading.js, if the first of them is on this page: each later post's `seq`, and its id if it must be seen.
    queue: str = ""

    @property
    def label(self) -> str:
        return f"{self.to_read}{'+' * self.has_more}" if self.to_read else ""


def unread_on(seat: Seat, page: LogPage, oldest_first: bool) -> Unread:
    """One's own posts and bookkeeping need no reading.

    Someone with no mark yet has read up to their own latest post, or to where they have begun to read in order.
    """
    name = seat.person.username
    posts = list(zip(page.rows, page.posts, strict=True))
    after = seat.read_to or max(
        latest_turn(seat),
        next((row.seq for row, post in posts if name in post.authors), 0),
        page.floor if oldest_first else 0,
    )
    later = [
        (row.seq, "" if post.routine or name in post.authors else row.id) for row, post in posts if row.seq > after
    ]
    begins_earlier = page.floor > after
    return Unread(
        after,
        new=len(later) if any(name not in post.authors for post in page.posts[: len(later)]) else 0,
        to_read=sum(bool(id) for _, id in later),
        has_more=begins_earlier or page.newer,
        queue="" if begins_earlier else " ".join(f"{seq}:{id}" for seq, id in reversed(later)),
    )


@require_POST
def mark_all_read(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = seat_at(request.user, encounter_id)
    with show_refusal(request):
        mark_read(seat, parse(request.POST.get("seq", ""), Seq, "seq"))
    return redirect(f"{seat.encounter.get_absolute_url()}#log")
