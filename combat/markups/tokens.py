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
            if len(stack) < DEPTH:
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
            cut_short = []
            while (mark := stack.pop()).kind != token.kind:
                yield Close(mark.kind)
                # Only plain emphasis carries on, since repeating an address or a title could swell the page.
                if mark.kind not in BLOCKS and not mark.detail and mark not in cut_short:
                    cut_short.append(mark)
            yield token
            stack += reversed(cut_short)
            yield from reversed(cut_short)
    yield from (Close(mark.kind) for mark in reversed(stack))
