"""A transcript as one HTML file, which needs nothing beside it."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from msgspec import structs

from combat.forum.transcripts.source import Reading, link_to_rolls, time_of
from combat.forum.wording import sides_of, spell_status
from combat.visibility.log import SeenPost

POSTS = "<!-- posts -->"


STYLE_SHEETS = ("core/site.css", "combat/encounter.css")


@cache
def style_sheet() -> str:
    return "".join(Path(str(finders.find(name))).read_text("utf-8") for name in STYLE_SHEETS)


def write_page(reading: Reading) -> Iterator[str]:
    sides = {
        side: [(place.name, spell_status(place)) for place in places]
        for side, places in sides_of(reading.board.places).items()
    }
    context = {"reading": reading, "style": style_sheet(), "sides": sides.items()}
    top, bottom = render_to_string("combat/forum/transcript.html", context).split(POSTS)
    yield top
    for posts in reading.batches():
        rows = [(unlinked(post), time_of(post), link_to_rolls(post)) for post in posts]
        yield render_to_string("combat/forum/transcript_posts.html", {"rows": rows})
    yield bottom


def unlinked(post: SeenPost) -> SeenPost:
    """The rules reference does not travel with the file."""
    for step in post.steps:
        step.lines = [structs.replace(line, rule="") for line in step.lines]
    return post
