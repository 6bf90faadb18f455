"""Sending a transcript. It is streamed, so a long one takes no more memory than a short one."""

from collections.abc import Iterable

from django.http import QueryDict, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from combat.access import Seat
from combat.forum.transcripts.as_json import write_json
from combat.forum.transcripts.as_page import write_page
from combat.forum.transcripts.as_text import write_text
from combat.forum.transcripts.source import TranscriptSource
from core.markup.escape import MARKDOWN
from core.markup.flavours import Flavour
from rules.parsing import parse
from rules.problems import Refusal

FORMS = {
    "json": ("application/json", "json"),
    "bbcode": ("text/plain", "txt"),
    "markdown": ("text/markdown", "md"),
    "html": ("text/html", "html"),
}


def export(seat: Seat, query: QueryDict, flavour: str) -> StreamingHttpResponse:
    form = query.get("as", "json").strip().lower()
    if form not in FORMS:
        raise Refusal(f"A transcript exports as one of {', '.join(FORMS)}.", "as")
    source = TranscriptSource(seat, parse(query.get("secrets") or False, bool, "secrets"))
    if form == "json":
        pieces = write_json(source)
    elif form == "html":
        pieces = write_page(source)
    else:
        forum = Flavour.PLAIN if flavour == MARKDOWN else flavour
        pieces = write_text(source, MARKDOWN if form == MARKDOWN else forum)
    media_type, ending = FORMS[form]
    name = f"{slugify(seat.encounter.title) or 'encounter'}{'-with-secrets' * source.secrets}.{ending}"
    return as_download(pieces, media_type, name)


def as_download(pieces: Iterable[str], media_type: str, name: str) -> StreamingHttpResponse:
    headers = {
        "Content-Disposition": content_disposition_header(True, name) or "",
        "Cache-Control": "private, no-store",
    }
    return StreamingHttpResponse(pieces, content_type=f"{media_type}; charset=utf-8", headers=headers)
