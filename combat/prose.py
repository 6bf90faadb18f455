"""A post's prose as HTML. It is rendered once, on saving."""

from typing import NamedTuple

import bbcode
import nh3
from markdown_it import MarkdownIt

from rules.limits import POST_LENGTH
from rules.problems import Refusal

MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough").disable("image")
BBCODE = bbcode.Parser(replace_cosmetic=False)
# No class, style or image survives, so prose cannot be dressed up as a roll.
CLEANER = nh3.Cleaner(
    tags={"p", "br", "strong", "em", "u", "s", "strike", "a", "ul", "ol", "li", "blockquote", "code", "pre", "hr"},
    attributes={"a": {"href"}},
    url_schemes={"http", "https"},
    link_rel="nofollow noopener noreferrer",
)


class Prose(NamedTuple):
    text: str = ""
    markup: str = ""
    html: str = ""


def render_prose(text: str, markup: str) -> Prose:
    # Browsers send two characters for each line break, which must not count against the limit.
    text = text.replace("\r\n", "\n")
    if len(text) > POST_LENGTH:
        raise Refusal(f"A post is at most {POST_LENGTH:,} characters long, and this one has {len(text):,}.", "text")
    if not text.strip():
        return Prose()
    return Prose(text, markup, CLEANER.clean(BBCODE.format(text) if markup == "bbcode" else MARKDOWN.render(text)))
