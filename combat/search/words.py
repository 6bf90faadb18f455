"""Prose as plain words, and the part of them that a result shows."""

import re
from bisect import bisect_left, bisect_right
from functools import lru_cache
from html import unescape
from itertools import accumulate
from typing import NamedTuple

from core.folding import fold

BETWEEN_WORDS = re.compile(r"</?(?:p|br|hr|li|div|td|th|pre|blockquote|details|summary)\b[^>]*>")
# The site's words, not the writer's. A picture's description stays.
OWN_WORDS = re.compile(r'<summary>Spoiler</summary>|<a class="picture"[^>]*>Show a picture from [^\s<]*')
TAG = re.compile(r"<[^>]*>")
BEFORE, AFTER = 60, 180


class Excerpt(NamedTuple):
    before: str
    match: str = ""
    after: str = ""


def plain(html: str) -> str:
    return " ".join(unescape(TAG.sub("", BETWEEN_WORDS.sub(" ", OWN_WORDS.sub(" ", html)))).split())


def without_spoilers(html: str) -> str:
    """All from the first spoiler to the end of the last is left out, since they can nest."""
    before, spoiler, rest = html.partition("<details")
    return f"{before} … {rest.rpartition('</details>')[2]}" if spoiler else html


_fold_letter = lru_cache(maxsize=10_000)(fold)


def excerpt(text: str, folded: str, terms: list[str]) -> Excerpt:
    """The words around the first term that is in the text, or else its opening."""
    start, end = next(((at, at + len(term)) for term in terms if (at := folded.find(term)) >= 0), (0, 0))
    if len(folded) != len(text):
        ends = list(accumulate(len(_fold_letter(letter)) for letter in text))
        start, end = bisect_right(ends, start), end and bisect_left(ends, end) + 1
    before, after = text[max(start - BEFORE, 0) : start], text[end : end + AFTER]
    return Excerpt("…" * (start > BEFORE) + before, text[start:end], after + "…" * (len(text) > end + AFTER))
