"""Small pieces that the pages about books share."""

import re
import zlib

from django import template

from characters.portraits import portrait_url
from core.fragments import draw

register = template.Library()

# site.css has a colour for each.
HUES = 10
SMALL_WORDS = frozenset({"the", "a", "an", "of"})


def initials_of(name: str) -> tuple[str, int]:
    """Its letters and its colour. Numbered copies share a colour and keep their numbers, as in T1 and T2."""
    words = name.split()
    number = words.pop() if len(words) > 1 and words[-1].isdecimal() and len(words[-1]) < 4 else ""
    telling = [word for word in words if word.lower() not in SMALL_WORDS] or words
    letters = [found[0].upper() for word in telling if (found := re.search(r"\w", word))] or [name.strip()[:1]]
    return "".join(letters[: 1 if number else 2]) + number, zlib.crc32(ascii(words).encode()) % HUES


@register.simple_tag
def portrait(stored_as: str, name: str, size: str = "") -> str:
    """A picture or, without one, initials. The name is always written beside it, so it is decoration."""
    if stored_as:
        return draw("characters/parts/portrait.jinja", size=size, address=portrait_url(stored_as))
    initials, hue = initials_of(name)
    return draw("characters/parts/portrait.jinja", size=size, initials=initials, hue=hue)


@register.filter
def at(pairs: tuple[tuple[str, str], ...], key: str) -> str:
    return dict(pairs or ()).get(key, "")
