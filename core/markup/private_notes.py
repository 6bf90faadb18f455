"""The tags with which some forums hide part of a post from its other readers."""

import re

from core.markup.bbcode import partners_of

# Found even inside code, since a stray backtick must not publish a secret.
PRIVATE_TAG = re.compile(r"\[(?P<end>/?)(?P<name>note|private|hide)(?P<detail>[= ][^\]\n]{0,500}+)?\]", re.IGNORECASE)
WITHHELD = "(A private note.)"


def private_parts(text: str) -> list[tuple[int, int]]:
    """Where each starts and ends. One that names its readers needs no end, but a lone `[hide]` is only a word."""
    if "[" not in text:
        return []
    tags = list(PRIVATE_TAG.finditer(text))
    partners = partners_of(tags)
    parts: list[tuple[int, int]] = []
    for tag in tags:
        partner = partners.get(tag.start())
        if partner or (not tag["end"] and (tag["detail"] or "").lstrip().startswith("=")):
            start, end = tag.start(), partner.end() if partner else len(text)
            if parts and start < parts[-1][1]:
                start, end = parts[-1][0], max(end, parts.pop()[1])
            parts.append((start, end))
    return parts


def without_private_parts(text: str) -> str:
    edges = [0, *(edge for part in private_parts(text) for edge in part), len(text)]
    return WITHHELD.join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
