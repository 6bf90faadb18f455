"""Prose as a flat list of words and of the marks around them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.limits import NESTING

WEB_ADDRESS = re.compile(r"https?://[^\s<>\"]+", re.IGNORECASE)
BLOCKS = frozenset({"paragraph", "heading", "quote", "list", "numbered", "item", "pre", "rule"})
# A level of a list is two marks.
DEPTH = 2 * NESTING


class Open(NamedTuple):
    """`detail` is a link's address, a spoiler's title or a numbered list's first number."""

    kind: str
    detail: str = ""
    # It carries on a mark that another's end cut short.
    resumed: bool = False


class Close(NamedTuple):
    kind: str


Token = str | Open | Close


def nested(tokens: Iterable[Token]) -> Iterator[Token]:
    """Make marks that overlap nest, and drop those that lie too deep. Every word is kept."""
    stack: list[Open] = []
    dropped: dict[str, int] = {}
    for token in tokens:
        if isinstance(token, str):
            yield token
        elif isinstance(token, Open):
            if len(stack) < DEPTH or (token.kind == "spoiler" and all(mark.kind != "spoiler" for mark in stack)):
                stack.append(token)
                yield token
            else:
                dropped[token.kind] = dropped.get(token.kind, 0) + 1
                yield "\n" if token.kind in BLOCKS else ""
                if token.kind in ("link", "spoiler") and token.detail:
                    yield f"({token.detail}) "
        elif dropped.get(token.kind):
            dropped[token.kind] -= 1
        elif any(mark.kind == token.kind for mark in stack):
            cut_short: list[Open] = []
            while (mark := stack.pop()).kind != token.kind:
                yield Close(mark.kind)
                # Emphasis, paragraphs and spoilers carry on, but repeating an address or a title could swell the page.
                rest = Open(mark.kind, resumed=True)
                emphasis = mark.kind not in BLOCKS and not mark.detail
                if mark.kind in ("spoiler", "paragraph") or (emphasis and rest not in cut_short):
                    cut_short.append(rest)
            yield token
            stack += reversed(cut_short)
            yield from reversed(cut_short)
    yield from (Close(mark.kind) for mark in reversed(stack))


def opening(tokens: Iterable[Token], length: int) -> Iterator[Token]:
    """About that many characters, with “…” for the rest. Half an address would lead somewhere else, so none is cut."""
    for token in tokens:
        words = token if isinstance(token, str) else token.detail if isinstance(token, Open) else ""
        if len(words) > length:
            if isinstance(token, str):
                cut = (found.start() for found in WEB_ADDRESS.finditer(words) if found.end() > length)
                yield words[: max(min(next(cut, length), length), 0)]
            yield "…"
            return
        yield token
        # A mark counts as one, since it too takes time to write.
        length -= len(words) or isinstance(token, Open)
