"""Making text fit Discord's limits."""

import re
from collections.abc import Iterable, Iterator

from accounts.notices.discord import length_of

# An escaped sign, one of our own marks, or a short stretch of anything else.
_PIECE = re.compile(r"\\.|\|\||~~|\*\*?|[^\\|~*\s]{1,50}|.", re.DOTALL)
_MARKS = ("||", "~~", "**", "*")
# A line that is too long is cut at the first space past the one length, or anywhere past the other.
LONGEST_LINE, AT_A_SPACE, ANYWHERE = 1_990, 1_750, 1_850


def clip(text: str, most: int) -> str:
    """Plain text, on one line."""
    text = " ".join(text.split())
    if length_of(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def wrap(line: str) -> Iterator[str]:
    """A long line of Markdown as several. Each closes its marks and the next opens them, so a spoiler stays hidden."""
    if length_of(line) <= LONGEST_LINE:
        yield line
        return
    marks: list[str] = []
    text, length, place, just_opened = "", 0, 0, False
    while found := _PIECE.match(line, place):
        # An italic can end where a bold begins.
        piece = "*" if marks[-1:] == ["*"] and found[0] == "**" else found[0]
        is_long = length > (AT_A_SPACE if text[-1:].isspace() else ANYWHERE)
        closes = marks[-1:] == [piece]
        if is_long and not (piece.isspace() or closes or just_opened):
            yield text.rstrip() + "".join(reversed(marks))
            text, length = "".join(marks), 0
        just_opened = piece in _MARKS and not closes
        marks = marks[:-1] if closes else [*marks, piece] if just_opened else marks
        text, length, place = text + piece, length + length_of(piece), place + len(piece)
    yield text


def within(lines: Iterable[str], most: int) -> list[str]:
    """The first of these lines of Markdown, as many as fit. Empty ones are left out."""
    kept: list[str] = []
    room = most - len("\n…")
    for line in filter(None, lines):
        if length_of(line) > room:
            return [*kept, "…"] if kept else [clip(line, room).removesuffix("…").rstrip("\\") + "…"]
        kept.append(line)
        room -= length_of(line) + 1
    return kept
