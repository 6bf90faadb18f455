"""A transcript as one HTML file, which needs nothing beside it."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from msgspec import structs

from combat.forum.transcripts.pictures import Embedder
from combat.forum.transcripts.source import TranscriptSource, link_to_rolls, time_of
from combat.forum.wording import sides_of, spell_status
from combat.visibility.log import SeenPost
from core.fragments import jinja_template

STYLE_SHEETS = ("core/site.css", "core/prose.css", "combat/encounter.css")
# Jinja2 yields a few characters at a time, and each write to the network has its cost.
PIECES_A_WRITE = 2_000


@cache
def style_sheet() -> str:
    return "".join(Path(str(finders.find(name))).read_text("utf-8") for name in STYLE_SHEETS)


def write_page(source: TranscriptSource) -> Iterator[str]:
    sides = {
        side: [(place.name, spell_status(place)) for place in places]
        for side, places in sides_of(source.board.places).items()
    }
    posts = ((unlinked(post), time_of(post), link_to_rolls(post)) for batch in source.batches() for post in batch)
    stream = jinja_template("combat/forum/transcript.jinja").stream(
        encounter=source.encounter,
        subtitle=source.subtitle,
        notes=source.encounter.notes if source.secrets else "",
        premise=source.premise,
        embedded=Embedder(),
        style=style_sheet(),
        posts=posts,
        sides=sides,
        ruleset="",
    )
    stream.enable_buffering(PIECES_A_WRITE)
    yield from stream


def unlinked(post: SeenPost) -> SeenPost:
    """The rules reference does not travel with the file."""
    for step in post.steps:
        step.lines = [structs.replace(line, rule="") for line in step.lines]
    return post
