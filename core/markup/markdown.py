"""Reading Markdown as people write it on Discord: line breaks count, `||` hides a spoiler, and HTML is only text."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import pyromark

from core.markup.tokens import WEB_ADDRESS, Close, Open, Token

KINDS = {
    "Paragraph": "paragraph",
    "Heading": "heading",
    "BlockQuote": "quote",
    "Item": "item",
    "Strong": "bold",
    "Emphasis": "italic",
    "Strikethrough": "struck",
}
# CommonMark would swallow `<sigh>` as HTML and `[Ash]: Run!` as a link's definition. A noncharacter inside stops it.
GUARD = "\ufdd0"
SWALLOWED = re.compile(r"<(?!https?://)|\](?=:)")
# People indent paragraphs, and do not mean code by it.
INDENT = re.compile(r"^(?:\t| {4})[ \t]*(?![ \t]|[-+*] |\d+[.)] )", re.MULTILINE)


def read_markdown(text: str) -> list[Token]:
    guarded = SWALLOWED.sub(rf"\g<0>{GUARD}", text) if "<" in text or "]:" in text else text
    if "\t" in text or "    " in text:
        guarded = INDENT.sub(rf"{GUARD}\g<0>", guarded) if "```" not in text else guarded
    tokens = list(_tokens(pyromark.events(guarded, options=pyromark.Options.ENABLE_STRIKETHROUGH)))
    return _joined(_with_spoilers(tokens) if "||" in text else tokens)


def _joined(tokens: list[Token]) -> list[Token]:
    """The parser breaks words at each sign that might have been a mark, even inside an address."""
    joined: list[Token] = []
    for are_words, same in groupby(tokens, lambda token: isinstance(token, str)):
        group = list(same)
        joined += ["".join(map(str, group))] if are_words else group
    return joined


def _tokens(events: Any) -> Iterator[Token]:
    endings: list[list[Token]] = []
    for event in events:
        name, value = _split(event)
        if name == "Start":
            start, end = _marks(*_split(value))
            endings.append(end)
            yield from start
        elif name == "End":
            yield from endings.pop()
        elif name == "Code":
            yield from (Open("code"), _bare(value), Close("code"))
        elif name == "Rule":
            yield from (Open("rule"), Close("rule"))
        else:
            yield "\n" if value is None else _bare(value)


def _split(event: Any) -> tuple[str, Any]:
    """An event is a name, or a name with a value."""
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _bare(text: str) -> str:
    return text.replace(GUARD, "")


def _marks(tag: str, value: Any) -> tuple[list[Token], list[Token]]:
    """What stands before an element's content, and after it."""
    if tag in ("Link", "Image"):
        address, title = _bare(value["dest_url"]), _bare(value["title"]) and f' "{_bare(value["title"])}"'
        if not WEB_ADDRESS.fullmatch(address):
            return ["![" if tag == "Image" else "["], [f"]({address}{title})"]
        return [Open("link", address)], [Close("link"), title]
    if tag == "List":
        mark = Open("list") if value is None else Open("numbered", str(value))
        return [mark], [Close(mark.kind)]
    if tag == "CodeBlock":
        caption = _bare(_split(value)[1] or "")
        return [Open("pre"), caption and f"{caption}\n"], [Close("pre")]
    kind = KINDS.get(tag, "paragraph")
    return [Open(kind)], [Close(kind)]


def _with_spoilers(tokens: list[Token]) -> list[Token]:
    result: list[Token] = []
    opened: int | None = None
    verbatim = False
    for token in tokens:
        if not isinstance(token, str):
            verbatim = isinstance(token, Open) and token.kind in ("code", "pre")
        if verbatim or not isinstance(token, str):
            result.append(token)
            continue
        for piece in re.split(r"(\|\|)", token):
            if piece != "||":
                result.append(piece)
            elif opened is None:
                opened = len(result)
                result.append(piece)
            else:
                result[opened], opened = Open("spoiler"), None
                result.append(Close("spoiler"))
    return result
