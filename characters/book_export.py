"""A book as BBCode, Markdown or JSON."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.conf import settings
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from characters import stored_sheets
from characters.models import Book, Revision
from core.markup.escape import MARKDOWN, bold, escape, italic, link
from rules.formats import FORMAT
from rules.outline import Entry
from rules.problems import Refusal

FORMS = {"bbcode": ("text/plain", "txt"), "markdown": ("text/markdown", "md"), "json": ("application/json", "json")}


class Exported(msgspec.Struct, kw_only=True):
    """A book as a file."""

    format: int = FORMAT
    ruleset: str
    sheet: dict[str, Any]


def standing(version: Book | Revision) -> str:
    if isinstance(version, Book):
        return "Draft"
    by_itself = " by its own player, as the site's only moderator" if version.self_approved else ""
    return f"Revision {version.number}, {version.get_status_display().lower()}{by_itself}"


def _entry(entry: Entry, flavour: str) -> list[str]:
    tags = f"({', '.join(entry.tags)})" if entry.tags else ""
    heading = f"{bold(entry.name, flavour)} {escape(tags, flavour)}".strip()
    return [heading, escape(entry.effect, flavour), *(italic(line, flavour) for line in entry.flavour.splitlines())]


def _paragraphs(book: Book, version: Book | Revision, flavour: str) -> Iterator[list[str]]:
    outline = version.sheets.outline(version.parsed)
    figures = [f"{bold(figure.label, flavour)} {escape(figure.value, flavour)}" for figure in outline.figures]
    yield [bold(version.title, flavour), italic(outline.subtitle, flavour), " · ".join(figures)]
    for section in outline.sections:
        if section.entries:
            yield [bold(section.title.upper(), flavour)]
            yield from (_entry(entry, flavour) for entry in section.entries)
    yield [link(f"{version.game.name} · {standing(version)}", settings.SITE_URL + book.get_absolute_url(), flavour)]


def export(book: Book, version: Book | Revision, form: str, forum: str = "plain") -> str:
    if form == "json":
        exported = Exported(ruleset=version.ruleset, sheet=stored_sheets.data_of(version))
        return msgspec.json.format(msgspec.json.encode(exported)).decode() + "\n"
    if form not in FORMS:
        raise Refusal(f"A book exports as one of {', '.join(FORMS)}.", "as")
    flavour = MARKDOWN if form == MARKDOWN else "plain" if forum == MARKDOWN else forum
    line_break = "  \n" if form == MARKDOWN else "\n"
    return "\n\n".join(line_break.join(filter(None, lines)) for lines in _paragraphs(book, version, flavour)) + "\n"


def as_download(book: Book, version: Book | Revision, form: str, forum: str) -> HttpResponse:
    form = form.strip().lower()
    text = export(book, version, form, forum)
    media_type, ending = FORMS[form]
    disposition = content_disposition_header(True, f"{slugify(version.name) or 'book'}.{ending}") or ""
    return HttpResponse(text, content_type=f"{media_type}; charset=utf-8", headers={"Content-Disposition": disposition})
