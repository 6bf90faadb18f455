"""A post's prose. Its HTML is rendered once, on saving."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from combat.markups.bbcode import read_bbcode
from combat.markups.forum import write_lines
from combat.markups.markdown import read_markdown
from combat.markups.page import write_html
from combat.markups.tokens import Token, nested
from rules.limits import POST_LENGTH
from rules.problems import Refusal

MarkupName = Literal["markdown", "bbcode"]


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
    return Prose(text, markup, write_html(read_prose(text, markup)))


def prose_lines(text: str, markup: str, flavour: str) -> list[str]:
    """The prose for a forum, whichever markup it was written in."""
    return write_lines(read_prose(text, markup), flavour)
