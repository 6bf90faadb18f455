"""A post's prose. Its HTML is rendered once, on saving."""

from typing import Literal, NamedTuple

from core.markup.bbcode import read_bbcode
from core.markup.forum import write_lines
from core.markup.html import write_as_typed, write_html
from core.markup.markdown import read_markdown
from core.markup.nesting import nested
from core.markup.private_notes import private_parts, without_private_parts
from core.markup.speech import with_speech_in
from core.markup.tokens import Close, Open, Token
from rules.limits import POST_LENGTH
from rules.problems import Refusal

MarkupName = Literal["markdown", "bbcode"]
# HTML is at most this many times as long as its prose, and a little more. No story comes near it.
GROWTH, ALLOWANCE = 6, 1_000
LOOKS = ("colour", "size", "ooc")


class Prose(NamedTuple):
    text: str = ""
    markup: str = ""
    html: str = ""


def read_prose(text: str, markup: str, colour: str = "") -> list[Token]:
    """With a `colour`, what stands between quotation marks is in it."""
    tokens = nested(read_bbcode(text) if markup == "bbcode" else read_markdown(text))
    return nested(with_speech_in(colour, tokens)) if colour else tokens


def render_prose(text: str, markup: str, colour: str = "") -> Prose:
    """For prose that is stored already. What someone has just typed goes through `checked_prose`."""
    # Browsers send two characters for each line break, which must not count against the limit.
    text = text.replace("\r\n", "\n")
    if len(text) > POST_LENGTH:
        raise Refusal(f"A post is at most {POST_LENGTH:,} characters long, and this one has {len(text):,}.", "text")
    if not text.strip():
        return Prose()
    tokens, most = read_prose(text, markup, colour), GROWTH * len(text) + ALLOWANCE
    html = write_html(tokens)
    if len(html) > most:
        html = write_html(each for each in tokens if not (isinstance(each, Open | Close) and each.kind in LOOKS))
    return Prose(text, markup, html if len(html) <= most else write_as_typed(text))


def checked_prose(text: str, markup: str, colour: str = "") -> Prose:
    prose = render_prose(text, markup, colour)
    if parts := private_parts(prose.text):
        tag = prose.text[parts[0][0] :].partition("]")[0][:40]
        raise Refusal(
            f"{tag}] does not hide anything here: everyone who reads the post would read that part too. Nothing was "
            "posted. Take that part out, and send it by itself as a whisper, without the tags.",
            "text",
        )
    return prose


def without_private_notes(prose: Prose, colour: str = "") -> Prose:
    """Prose that was stored or exported before such notes were refused may have some, which others must not read."""
    if not private_parts(prose.text):
        return prose
    return render_prose(without_private_parts(prose.text)[:POST_LENGTH], prose.markup, colour)


def prose_lines(text: str, markup: str, flavour: str, colour: str = "") -> list[str]:
    """The prose for a forum, whichever markup it was written in."""
    return write_lines(read_prose(text, markup, colour), flavour)
