"""Writing prose as HTML."""

import re
from collections.abc import Iterable
from html import escape

import nh3

from combat.markups.tokens import WEB_ADDRESS, Open, Token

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
    links = 0
    for token in tokens:
        if isinstance(token, str):
            words.append(token)
            continue
        parts.append(_words("".join(words), linked=links > 0))
        words.clear()
        start, end = ELEMENTS[token.kind]
        if isinstance(token, Open):
            links += token.kind == "link"
            parts.append(start.format(escape(token.detail or DETAILS.get(token.kind, ""))))
        else:
            links -= token.kind == "link"
            # A picture with no description would leave nothing to tap.
            parts.append(f"link{end}" if token.kind == "link" and not parts[-1] and "<a " in parts[-2] else end)
    parts.append(_words("".join(words), linked=False))
    return CLEANER.clean("".join(parts)).replace("<p></p>", "")


def _words(text: str, linked: bool) -> str:
    if linked or "://" not in text:
        return escape(text, quote=False).replace("\n", "<br>")
    parts, place = [], 0
    for found in WEB_ADDRESS.finditer(text):
        address = found[0].rstrip(".,;:!?'”’]" + ("" if "(" in found[0] else ")"))
        parts += [_words(text[place : found.start()], True), '<a href="{0}">{0}</a>'.format(escape(address))]
        place = found.start() + len(address)
    return "".join(parts) + _words(text[place:], True)
