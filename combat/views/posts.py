"""A post's HTML. It is drawn from its own rows and its reader's audience alone, so its drawing can be kept."""

from typing import NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString

from characters.templatetags.books import portrait
from combat.models import Encounter
from combat.visibility.log import SeenPost, see_posts
from core.fragments import render_fragment, url
from rules.cache import SizedCache
from rules.common.state import GM, Viewer

PAGE = 20
DRAWINGS = SizedCache(megabytes=8)


class Row(NamedTuple):
    """As much of a post as it takes to find its drawing."""

    id: str
    seq: int
    version: int
    insiders: str
    actors: str
    talk: bool


def draw_post(encounter: Encounter, post: SeenPost) -> SafeString:
    return render_fragment(
        "combat/live/post.jinja",
        post=post,
        face=portrait(post.portrait, post.names[0]) if post.names and not post.talk else "",
        time=timezone.localtime(post.last.time),
        ruleset=encounter.ruleset,
        address=url("post", encounter.id, post.id),
        copy=url("copy_post", encounter.id, post.id),
    )


def draw_posts(encounter: Encounter, viewer: Viewer, rows: list[Row]) -> dict[str, str]:
    """Post id -> HTML. Most posts read the same for every player, and those share one drawing."""
    zone = timezone.get_current_timezone()
    readers = {
        row.id: GM if viewer.gm else Viewer(controls=viewer.controls.intersection(row.insiders.split())) for row in rows
    }
    keys = {row.id: (row.id, row.version, zone, readers[row.id]) for row in rows}
    drawn: dict[str, str] = {id: DRAWINGS.get(key) or "" for id, key in keys.items()}
    missing = [id for id, html in drawn.items() if not html]
    for reader in {readers[id] for id in missing}:
        for post in see_posts(encounter, reader, [id for id in missing if readers[id] == reader]):
            drawn[post.id] = html = draw_post(encounter, post)
            DRAWINGS.keep(keys[post.id], html)
    return drawn
