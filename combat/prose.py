"""A post's prose. Its HTML is rendered once, on saving."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from core.markup.bbcode import read_bbcode
from core.markup.escape import MARKDOWN
from core.markup.forum import write_lines
from core.markup.html import write_as_typed, write_html
from core.markup.markdown import read_markdown
from core.markup.tokens import Token, nested, opening
from rules.limits import POST_LENGTH
from rules.problems import Refusal

MarkupName = Literal["markdown", "bbcode"]
# HTML is at most this many times as long as its prose, and a little more. No story comes near it.
GROWTH, ALLOWANCE = 6, 1_000


class Prose(NamedTuple):
    text: str = ""
    markup: str = ""
    html: str = ""


def read_prose(text: str, markup: str) -> Iterator[Token]:
    return nested(read_bbcode(text) if markup == "bbcode" else read_markdown(text))


def render_prose(text: str, markup: str) -> Prose:
    # Browsers send two characters for each line break, which must not count against the limit.
    text = text.replace("\r\n", "\n")
    if len(text) > POST_LENGTH:
        raise Refusal(f"A post is at most {POST_LENGTH:,} characters long, and this one has {len(text):,}.", "text")
    if not text.strip():
        return Prose()
    html = write_html(read_prose(text, markup))
    return Prose(text, markup, html if len(html) <= GROWTH * len(text) + ALLOWANCE else write_as_typed(text))


def prose_lines(text: str, markup: str, flavour: str) -> list[str]:
    """The prose for a forum, whichever markup it was written in."""
    return write_lines(read_prose(text, markup), flavour)


def excerpts(text: str, markup: str, length: int) -> Iterator[list[str]]:
    """The prose's opening for Discord, and then ever shorter ones.

    It is cut after it is read, since a spoiler that had lost its end would be plain words.
    """
    tokens = list(read_prose(text, markup))
    while length:
        yield write_lines(nested(opening(tokens, length)), MARKDOWN, separable=True)
        length //= 2
