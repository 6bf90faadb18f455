"""The posts that stand in the turn panel as well as in the log: what just happened, and what is being answered."""

from typing import NamedTuple

from combat.access import Seat
from combat.views.log import LogPanel
from combat.views.posts import DrawnPost, draw_lines
from core.fragments import draw


class Latest(NamedTuple):
    """It has either the actor's own latest step, with its dice, or a glance at the newest post."""

    own_step: str = ""
    glance: str = ""
    answered: DrawnPost | None = None
    # Whether the actor has a post that could be copied.
    has_posted: bool = False


def latest_for(seat: Seat, log: LogPanel, actor: str) -> Latest:
    """They come from the page of the log, so that they cost no query. An older page has none of them."""
    encounter, ledger = seat.encounter, seat.encounter.ledger
    page = [] if log.page.newer else zip(log.page.rows, log.page.posts, strict=True)
    story = [(row, post) for row, post in page if not post.glance.talk]
    name = seat.person.username
    answered = next((post for _, post in story if post.glance.opening and name not in post.authors), None)
    own = next((post for row, post in story if actor and actor in row.actors), None)
    has_posted = bool(own) or actor in ledger.last_turns
    if not story or log.bookmark.is_filtered:
        return Latest("", "", answered, has_posted)
    newest = story[0][1]
    if own and own.glance.latest.lines and (own is newest or own.id in ledger.open_posts.get(actor, {}).values()):
        step = draw("combat/live/own_step.jinja", lines=draw_lines(own.glance.latest, encounter.ruleset))
        return Latest(step, "", answered, has_posted)
    return Latest("", draw("combat/live/glance.jinja", id=newest.id, post=newest.glance), answered, has_posted)
