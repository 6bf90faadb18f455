"""Prose as a flat list of words and of the marks around them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

WEB_ADDRESS = re.compile(r"https?://[^\s<>\"]+", re.IGNORECASE)
WITHOUT_SCHEME = re.compile(r"(?://)?(?:[\w-]+\.)+[^\W\d_]{2,}(?::\d+)?(?:[/?#][^\s<>\"]*)?")
# An uploaded picture's name gives its size, so that a page can keep its place without asking the database.
UPLOADED = re.compile(r"/pictures/(?P<name>[0-9a-f]{32}-(?P<width>[0-9]{1,4})x(?P<height>[0-9]{1,4}))\.webp")

# Blocks hold anything. Paragraphs and headings hold words, pictures and the remaining kinds, such as bold.
CELLS = frozenset({"cell", "header"})
BLOCKS = CELLS | {"quote", "list", "numbered", "item", "pre", "rule", "spoiler", "align", "table", "row"}
PARAGRAPHS = frozenset({"paragraph", "heading"})
# A cell can take one character to type, or none, and far longer to write.
MOST_CELLS = 10_000


class Open(NamedTuple):
    """`detail` is a link's address, a spoiler's title, a list's first number, a colour, a size or an alignment."""

    kind: str
    detail: str = ""
    # It carries on a mark that another cut short.
    resumed: bool = False


class Close(NamedTuple):
    kind: str


class Picture(NamedTuple):
    address: str
    description: str = ""


Token = str | Open | Close | Picture


def web_address(typed: str) -> str:
    """People leave out the `https://`. Empty if it is no web address."""
    if WEB_ADDRESS.fullmatch(typed):
        return typed
    return f"https://{typed.removeprefix('//')}" if WITHOUT_SCHEME.fullmatch(typed) else ""


def picture_address(typed: str) -> str:
    return typed if UPLOADED.fullmatch(typed) else web_address(typed)


def words_of(tokens: Iterable[Token], leaving_out: Iterable[str]) -> str:
    """Without their marks, and without what stands inside marks of those kinds. The tokens must be nested."""
    skipped, depth = frozenset(leaving_out), 0
    parts = []
    for token in tokens:
        if isinstance(token, str | Picture):
            if not depth:
                parts.append(token if isinstance(token, str) else f" {token.description} ")
            continue
        if token.kind in skipped:
            depth += 1 if isinstance(token, Open) else -1
        if token.kind in skipped or token.kind in BLOCKS or token.kind in PARAGRAPHS:
            parts.append("\n")
    return "".join(parts)
