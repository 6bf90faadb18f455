"""A post as the messages that show it in Discord, under its character's name and portrait."""

import re
from typing import Any, NamedTuple

from django.conf import settings
from django.utils.encoding import iri_to_uri

from accounts.notices.discord import split
from accounts.notices.outbox import REMOVED
from characters.portraits import portrait_url
from combat.discord.lengths import clip, wrap
from combat.forum.addresses import place_of
from combat.forum.wording import spell_step
from combat.models import Encounter
from combat.prose import read_prose
from combat.visibility.log import SeenPost, SeenStep
from core.markup.escape import MARKDOWN, italic, link
from core.markup.forum import write_lines
from rules.common.lines import spell_names

AUTHOR_LENGTH = 80
# Discord refuses a message whose author is named so.
_RESERVED = re.compile(r"d(?=iscord)|c(?=lyde)|^e(?=veryone$)|^h(?=ere$)|`(?=``)", re.IGNORECASE)
# A quoted line with nothing on it would show its `>`.
BLANK = "\u200b"


class PostMessages(NamedTuple):
    id: str
    parts: dict[str, str]
    author: dict[str, Any]


def at_site(path: str) -> str:
    return iri_to_uri(settings.SITE_URL + path)


def address_of(encounter: Encounter, text: str, ending: str = "") -> str:
    return link(text, at_site(encounter.get_absolute_url() + ending), MARKDOWN)


def word_post(encounter: Encounter, post: SeenPost, gm_names: set[str]) -> PostMessages:
    """Prose and rolls go apart, so that prose which Discord refuses does not take the rolls with it."""
    prose = [line for step in post.steps for line in quote_prose(step)]
    rolls = [line for step in post.steps for line in spell_step(step, MARKDOWN)]
    if not (prose or rolls) and any(step.undone and step.text for step in post.steps):
        rolls = ["*Taken back.*"]
    if first := prose or rolls:
        first.insert(0, word_heading(encounter, post))
    parts = {
        f"{name}/{place}": piece
        for name, lines in (("prose", prose), ("rolls", rolls))
        for place, piece in enumerate(split("\n".join(lines)))
    }
    return PostMessages(post.id, parts, author_of(encounter, post, gm_names))


def word_heading(encounter: Encounter, post: SeenPost) -> str:
    notes = ", ".join(filter(None, [post.by, post.manner, "out of character" if post.talk else ""]))
    address = address_of(encounter, "Read the post", place_of(post.id))
    return " · ".join(filter(None, [italic(notes, MARKDOWN), address]))


def quote_prose(step: SeenStep) -> list[str]:
    """Each line is quoted, so that none can pass for a roll."""
    if step.amended == "removed":
        return [REMOVED]
    if step.undone or not step.text:
        return []
    lines = write_lines(read_prose(step.text, step.markup), MARKDOWN, separable=True)
    return [f"> {piece or BLANK}" for line in lines for piece in wrap(line)]


def author_of(encounter: Encounter, post: SeenPost, gm_names: set[str]) -> dict[str, Any]:
    """Never an account's name, since a message's author cannot be edited when that account is deleted."""
    by_player = any(step.by and step.by not in gm_names for step in post.steps)
    name = _RESERVED.sub(r"\g<0>·", spell_names(post.names))
    author = {"username": clip(name, AUTHOR_LENGTH) or ("Player" if by_player else encounter.game.fights.gm_title)}
    return author | {"avatar_url": at_site(portrait_url(post.portrait))} if post.portrait else author
