"""Quoting a post, as text for the reader's own draft."""

from combat.access import Seat
from combat.prose import read_prose
from combat.visibility.log import SeenStep
from combat.visibility.posts import find_open_post, find_post
from core.markup.escape import MARKDOWN, bold
from core.markup.flavours import Flavour
from core.markup.forum import as_title, write_lines
from rules.problems import Refusal


def quote_post(seat: Seat, post_id: str, markup: str) -> str:
    """Only what every player may read, since the draft will be posted to them all."""
    if find_post(seat.encounter, seat.viewer, post_id).secret:
        raise Refusal("This post is secret, so it cannot be quoted.")
    post = find_open_post(seat, post_id)
    written = [step for step in post.steps if step.text and not step.undone]
    if not written:
        raise Refusal("This post has no words to quote.")
    name = ", ".join(post.names) or post.by
    text = "\n\n".join(in_markup(step, markup).strip() for step in written)
    if markup != MARKDOWN:
        return f'[quote="{as_title(name)}"]\n{text}\n[/quote]\n' if name else f"[quote]\n{text}\n[/quote]\n"
    lines = [bold(f"{name}:", MARKDOWN), ""] if name else []
    return "".join(f"> {line}".rstrip() + "\n" for line in [*lines, *text.split("\n")]) + "\n"


def in_markup(step: SeenStep, markup: str) -> str:
    if step.markup == markup:
        return step.text
    # Of all the forums' BBCode, XenForo's is nearest to what this site reads.
    flavour = MARKDOWN if markup == MARKDOWN else Flavour.XENFORO
    return "\n".join(write_lines(read_prose(step.text, step.markup), flavour, alone=True))
