"""The log's HTML. A post is drawn from its own rows and its reader's audience alone, so its drawing can be kept."""

from typing import NamedTuple, get_args
from urllib.parse import quote

from django.core.cache import caches
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from combat.ledger import moment
from combat.models import Encounter
from combat.seeing.story import SeenPost, Show, posts_for, see_posts
from rules.table.state import GM, Viewer

PAGE = 20


class Row(NamedTuple):
    id: str
    seq: int
    version: int
    insiders: str
    actors: str
    talk: bool


class Leaf(NamedTuple):
    """One page of the log, newest first, and whether there is more on each side."""

    rows: list[Row]
    newer: bool
    older: bool

    @property
    def oldest(self) -> int:
        return self.rows[-1].seq


class Place(NamedTuple):
    """Where in the log a page is, and what it leaves out."""

    show: Show = "all"
    who: str = ""
    before: int | None = None
    after: int | None = None

    @property
    def query(self) -> str:
        """The filters, ready for a place in the log to be added."""
        return "".join(
            f"{name}={quote(value)}&"
            for name, value in (("show", self.show), ("who", self.who))
            if value not in ("all", "")
        )

    @classmethod
    def asked_for(cls, query: QueryDict) -> "Place":
        show = next((name for name in get_args(Show) if name == query.get("show")), "all")
        before, after = (
            int(text) if text.isdecimal() and len(text) < 19 else None
            for text in (query.get("before", ""), query.get("after", ""))
        )
        return cls(show, query.get("who", "")[:16], before, after)


def leaf_at(encounter: Encounter, viewer: Viewer, place: Place) -> Leaf:
    posts = posts_for(encounter, viewer, place.show, place.who)
    if place.after is not None:
        posts = posts.filter(seq__gt=place.after).reverse()
    elif place.before is not None:
        posts = posts.filter(seq__lt=place.before)
    rows = [Row(*row) for row in posts.values_list(*Row._fields)[: PAGE + 1]]
    more = len(rows) > PAGE
    if place.after is not None:
        return Leaf(rows[:PAGE][::-1], newer=more, older=place.after > 0)
    return Leaf(rows[:PAGE], newer=place.before is not None, older=more)


def draw_post(encounter: Encounter, post: SeenPost) -> SafeString:
    return render_to_string("combat/post.html", {"post": post, "time": moment(post.last.seq), "encounter": encounter})


def draw_posts(encounter: Encounter, viewer: Viewer, rows: list[Row]) -> dict[str, str]:
    """Post id -> HTML. Most posts read the same for every player, and those share one drawing."""
    zone = timezone.get_current_timezone_name()
    readers = {
        row.id: GM if viewer.gm else Viewer(controls=viewer.controls.intersection(row.insiders.split())) for row in rows
    }
    keys = {
        row.id: f"{row.id}/{row.version}/{zone}/{viewer.gm:d}/{','.join(sorted(readers[row.id].controls))}"
        for row in rows
    }
    cache = caches["template_fragments"]
    drawn: dict[str, str] = cache.get_many(keys.values())
    missing = [id for id, key in keys.items() if key not in drawn]
    for reader in {readers[id] for id in missing}:
        for post in see_posts(encounter, reader, [id for id in missing if readers[id] == reader]):
            drawn[keys[post.id]] = html = draw_post(encounter, post)
            cache.set(keys[post.id], html, timeout=None)
    return {id: drawn.get(key, "") for id, key in keys.items()}
