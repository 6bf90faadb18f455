"""Writing prose as HTML."""

import re
from collections.abc import Iterable, Iterator
from html import escape

import nh3

from core.markup.tokens import BLOCKS, WEB_ADDRESS, Close, Open, Token

# A heading is only bold, so that it takes no place in the page's own outline.
ELEMENTS = {
    "paragraph": ("<p>", "</p>"),
    "heading": ("<p><strong>", "</strong></p>"),
    "quote": ("<blockquote>", "</blockquote>"),
    "list": ("<ul>", "</ul>"),
    "numbered": ('<ol start="{}">', "</ol>"),
    "item": ("<li>", "</li>"),
    "pre": ("<pre>", "</pre>"),
    "rule": ("<hr>", ""),
    "spoiler": ("<details><summary>{}</summary>", "</details>"),
    "link": ('<a href="{}">', "</a>"),
    "bold": ("<strong>", "</strong>"),
    "italic": ("<em>", "</em>"),
    "underlined": ("<u>", "</u>"),
    "struck": ("<s>", "</s>"),
    "code": ("<code>", "</code>"),
    "sub": ("<sub>", "</sub>"),
    "sup": ("<sup>", "</sup>"),
}
ENDS_A_LINK = BLOCKS | {"spoiler", "link"}
DETAILS = {"spoiler": "Spoiler", "numbered": "1"}
# It balances the elements as a browser would. No class, style or image gets through, so prose cannot look like a roll.
CLEANER = nh3.Cleaner(
    tags={"br", *(tag for start, _ in ELEMENTS.values() for tag in re.findall(r"<(\w+)", start))},
    attributes={"a": {"href"}, "ol": {"start"}},
    url_schemes={"http", "https"},
    link_rel="nofollow noopener noreferrer",
)


def write_html(tokens: Iterable[Token]) -> str:
    parts: list[str] = []
    words: list[str] = []
    linked = False
    tokens = list(tokens)
    for token in _with_inline_links(tokens) if Close("link") in tokens else tokens:
        if isinstance(token, str):
            words.append(token)
            continue
        if words:
            parts.append(_words("".join(words), linked))
            words.clear()
        start, end = ELEMENTS[token.kind]
        if isinstance(token, Open):
            parts.append(start.format(escape(token.detail or DETAILS.get(token.kind, ""))) if "{" in start else start)
        else:
            parts.append(end)
        if token.kind == "link":
            linked = isinstance(token, Open)
    parts.append(_words("".join(words), linked=False))
    return CLEANER.clean("".join(parts)).replace("<p></p>", "")


def write_as_typed(text: str) -> str:
    return _words(text, linked=True)


def _with_inline_links(tokens: Iterable[Token]) -> Iterator[Token]:
    """A link ends at the first block after its words, since HTML would repeat its address in every later block."""
    link: list[Token] = []
    for token in tokens:
        if isinstance(token, str) or token.kind not in ENDS_A_LINK:
            if not link:
                yield token
            elif token:
                link.append(token)
        elif isinstance(token, Open) and token.kind != "link" and len(link) < 2:
            yield token
        else:
            if link:
                # A picture with no description would leave nothing to tap.
                described = any(isinstance(each, str) for each in link)
                yield from (*link, "" if described else "link", Close("link"))
            link = [token] if isinstance(token, Open) and token.kind == "link" else []
            if token.kind != "link":
                yield token


def _words(text: str, linked: bool) -> str:
    if linked or "://" not in text:
        return escape(text, quote=False).replace("\n", "<br>")
    parts, place = [], 0
    for found in WEB_ADDRESS.finditer(text):
        address = found[0].rstrip(".,;:!?'”’]" + ("" if "(" in found[0] else ")"))
        parts += [_words(text[place : found.start()], True), '<a href="{0}">{0}</a>'.format(escape(address))]
        place = found.start() + len(address)
    return "".join(parts) + _words(text[place:], True)
