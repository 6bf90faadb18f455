"""A Markdown file of the manual, as a page of the site."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import urljoin, urlsplit
from xml.etree.ElementTree import Element, fromstring, tostring

import pyromark
from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.text import slugify

# The topic of the page that lists the others.
CONTENTS = "README"


@dataclass(frozen=True)
class HelpPage:
    title: str
    # Each section's anchor and heading.
    sections: list[tuple[str, str]]
    html: SafeString


@cache
def help_files() -> dict[str, Path]:
    """By topic, which is the file's path with no suffix, such as `players/turn`."""
    folder: Path = settings.HELP_DIR
    return {file.relative_to(folder).with_suffix("").as_posix(): file for file in folder.rglob("*.md")}


@cache
def help_page(topic: str) -> HelpPage:
    document = parse_markdown(help_files()[topic].read_text(encoding="utf-8"))
    for link in document.iter("a"):
        link.set("href", site_address(link.attrib["href"], topic))
    for table in document.iter("table"):
        label_cells(table)
    title, *body = document
    return HelpPage(
        text_of(title),
        [(heading.attrib["id"], text_of(heading)) for heading in document.iter("h2")],
        SafeString("".join(tostring(block, encoding="unicode", method="html") for block in body)),
    )


def parse_markdown(markdown: str) -> Element:
    """Headings get the anchors that GitHub gives them, so that one link works there and here."""
    document = fromstring(f"<div>{pyromark.html(markdown, options=pyromark.Options.ENABLE_TABLES)}</div>")
    for block in document:
        if block.tag in ("h2", "h3"):
            block.set("id", slugify(text_of(block)))
    return document


def text_of(element: Element) -> str:
    return "".join(element.itertext())


def site_address(link: str, topic: str) -> str:
    """Where a link from that topic's file to another file leads on the site."""
    parts = urlsplit(link)
    if parts.scheme or not parts.path:
        return link
    target = urljoin(topic, parts.path).removesuffix(".md")
    page = reverse("help") if target == CONTENTS else reverse("help_page", args=[target])
    return parts._replace(path=page).geturl()


def label_cells(table: Element) -> None:
    """On a phone, the cells of a wide table stand one under another, each with its column's name."""
    names = [text_of(heading) for heading in table.iter("th")]
    for row in table.iter("tr"):
        for cell, name in zip(row, names, strict=True):
            cell.set("data-column", name)
