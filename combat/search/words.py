"""Prose as plain words, and the form in which words are compared."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from functools import lru_cache
from html import unescape
from itertools import accumulate
from typing import NamedTuple

BETWEEN_WORDS = re.compile(r"</?(?:p|br|hr|li|div|td|th|pre|blockquote|details|summary)\b[^>]*>")
# The site's words, not the writer's. A picture's description stays.
OWN_WORDS = re.compile(r'<summary>Spoiler</summary>|<a class="picture"[^>]*>Show a picture from [^\s<]*')
TAG = re.compile(r"<[^>]*>")
# Accents, and the vowel points of Hebrew and Arabic. People type with and without them.
MARKS = re.compile("[\u0300-\u036f\u05b0-\u05bd\u05c1\u05c2\u0640\u064b-\u0652]")
LOOKALIKES = {"’": "'", "‘": "'", "ı": "i"}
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


def fold(text: str) -> str:
    """Without letter case, accents or differences of width."""
    if text.isascii():
        return text.lower()
    text = MARKS.sub("", unicodedata.normalize("NFKD", text).casefold())
    for sign, usual in LOOKALIKES.items():
        text = text.replace(sign, usual)
    return unicodedata.normalize("NFC", text)


_fold_letter = lru_cache(maxsize=10_000)(fold)


def excerpt(text: str, terms: list[str]) -> Excerpt:
    """The words around the first term that is in the text, or else its opening."""
    folded = fold(text)
    start, end = next(((at, at + len(term)) for term in terms if (at := folded.find(term)) >= 0), (0, 0))
    if len(folded) != len(text):
        ends = list(accumulate(len(_fold_letter(letter)) for letter in text))
        start, end = bisect_right(ends, start), end and bisect_left(ends, end) + 1
    before, after = text[max(start - BEFORE, 0) : start], text[end : end + AFTER]
    return Excerpt("…" * (start > BEFORE) + before, text[start:end], after + "…" * (len(text) > end + AFTER))
