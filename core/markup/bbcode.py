"""Reading BBCode from any forum. A tag that is unknown or has no partner, as in `[s]he said`, stays as it was typed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from core.markup.dohtml import MOST_TAGS, as_bbcode
from core.markup.looks import ALIGNMENTS, read_colour, read_size
from core.markup.tokens import BLOCKS, MOST_CELLS, Close, Open, Picture, Token, picture_address, web_address

TAG = re.compile(
    r"""
    \[(?P<end>/?)(?P<name>[a-z][a-z1-6]{0,9}|\*)
    (?P<detail>
        [= ][^\[\]\n]{0,2000}+
        # A title may hold tags of its own, or a stray bracket.
        | (?:(?<=spoiler)|(?<=quote))[= ](?:(?:[^\[\]\n]|\[[^\[\]\n]*+\]){0,500}+ | [^\]\n]{0,500}+)
    )?\]
    """,
    re.IGNORECASE | re.ASCII | re.VERBOSE,
)
PLAIN = {
    **dict.fromkeys(["b", "strong"], "bold"),
    **dict.fromkeys(["i", "em"], "italic"),
    **dict.fromkeys(["s", "strike", "del"], "struck"),
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6"], "heading"),
    **{"u": "underlined", "sub": "sub", "sup": "sup", "ul": "list", "ol": "numbered", "li": "item", "ooc": "ooc"},
}
# Forums give these widths and borders, which are left out.
TABLES = {"table": "table", "tr": "row", "td": "cell", "th": "header"}
# Their words are kept and their looks are not.
IGNORED = {"font", "indent", "highlight", "bgcolor", "tbody", "thead"}
VERBATIM = {"code", "icode", "plain", "nobbc", "noparse"}
AUTHOR = re.compile(r"^author=| link=\S+| date=\d+|, post: \d+, member: \d+| post_id=\d+| time=\d+| user_id=\d+")
DESCRIPTION = re.compile(r"\balt=(?:\"([^\"]*)\"|'([^']*)'|(\S+))", re.IGNORECASE)
SPOILER_TAG = re.compile(r"\[(/?)i?spoiler", re.IGNORECASE)
TABLE_TAG = re.compile(r"\[(?:table|tr|td|th)[\]= ]", re.IGNORECASE)

Tag = re.Match[str]


class Tagged(NamedTuple):
    """A tag as it was typed, or a pair of them with what is between, and what that means."""

    typed: str
    tokens: list[Token]

    @property
    def is_block(self) -> bool:
        first = self.tokens[0] if self.tokens else ""
        return isinstance(first, Open | Close) and (first.kind in BLOCKS or first.kind == "heading")


def read_bbcode(text: str, *, html: bool = True) -> Iterator[Token]:
    return untagged(split_at_tags(text, TAG.finditer(text), html=html))


def untagged(pieces: Iterable[Token | Tagged]) -> Iterator[Token]:
    """A line break next to a block's tag is there to make the source readable."""
    words, after_block = "", False
    for piece in pieces:
        if isinstance(piece, str):
            words += piece
            continue
        is_block = isinstance(piece, Tagged) and piece.is_block
        yield words.removeprefix("\n" * after_block).removesuffix("\n" * is_block)
        yield from piece.tokens if isinstance(piece, Tagged) else [piece]
        words, after_block = "", is_block
    yield words.removeprefix("\n" * after_block)


def split_at_tags(text: str, found: Iterable[Tag], *, html: bool = True) -> Iterator[str | Tagged]:
    """Without `html`, `[dohtml]` is not read, so that one inside another cannot be read without end."""
    tags = list(found)
    partners = partners_of(tags)
    endings: dict[int, list[Token]] = {}
    # For each list that is open: whether one of its items is.
    lists: list[bool] = []
    place = 0
    for tag in tags:
        name, partner = tag["name"].lower(), partners.get(tag.start())
        if tag.start() < place:
            continue
        marks: list[Token] | None = None
        resume = tag.end()
        if tag.start() in endings:
            marks = endings.pop(tag.start())
            if name == "list" and lists and lists.pop():
                marks = [Close("item"), *marks]
        elif name == "*" and lists and not tag["detail"]:
            marks = [] if tag["end"] else [Close("item"), Open("item")] if lists[-1] else [Open("item")]
            lists[-1] = True
        elif tag[0].lower() in ("[hr]", "[/hr]"):
            marks = [] if tag["end"] else [Open("rule"), Close("rule")]
        elif partner and (marks := _whole(name, tag, partner, html)) is not None:
            resume = partner.end()
        elif partner and (around := _around(name, _detail(tag))):
            marks, endings[partner.start()] = around
            if name == "list":
                lists.append(False)
        if marks is not None:
            yield text[place : tag.start()]
            yield Tagged(text[tag.start() : resume], marks)
            place = resume
    yield text[place:]


def partners_of(tags: Iterable[Tag]) -> dict[int, Tag]:
    """Where an opening tag starts -> its closing tag."""
    partners = {}
    waiting: dict[str, list[int]] = defaultdict(list)
    for tag in tags:
        opened = waiting[tag["name"].lower().replace("colour", "color").replace("centre", "center")]
        if not tag["end"]:
            opened.append(tag.start())
        elif opened and not tag["detail"]:
            partners[opened.pop()] = tag
    return partners


def _detail(tag: Tag) -> str:
    detail = (tag["detail"] or "").lstrip("= ").removeprefix("title=")
    return detail and AUTHOR.sub("", detail).strip("\"' ")


def _whole(name: str, tag: Tag, partner: Tag, html: bool) -> list[Token] | None:
    """A pair of tags whose content is not read with the text around it."""
    text, start, end = tag.string, tag.end(), partner.start()
    if name in VERBATIM:
        kind = {"code": "pre", "icode": "code"}.get(name)
        words = f"{_detail(tag)}\n{text[start:end]}".strip("\n")
        return [Open(kind), words, Close(kind)] if kind else [words]
    if name == "dohtml" and html and text.count("<", start, end) <= MOST_TAGS and _keeps_its_spoilers(text[start:end]):
        return [Open("align"), *read_bbcode(as_bbcode(text[start:end]), html=False), Close("align")]
    if name == "table" and not TABLE_TAG.search(text, start, end) and _keeps_its_spoilers(text[start:end]):
        return _barred_table(text[start:end]) if text.count("|") + text.count("\n") <= MOST_CELLS else None
    if name == "img" and end - start < 2_000:
        address, described = picture_address(text[start:end].strip()), DESCRIPTION.search(tag["detail"] or "")
        return [Picture(address, "".join(described.groups("")) if described else "")] if address else None
    if name == "url" and not _detail(tag) and end - start < 2_000:
        address = web_address(typed := text[start:end].strip())
        return [Open("link", address), typed, Close("link")] if address else None
    return None


def _keeps_its_spoilers(text: str) -> bool:
    """Read by itself, it would part a spoiler that only begins or ends in it from its other tag."""
    depths = list(accumulate(-1 if end else 1 for end in SPOILER_TAG.findall(text)))
    return not depths or depths[-1] == 0 == min(depths)


def _barred_table(text: str) -> list[Token]:
    """As Gamers' Plane has it: a line is a row, and a bar parts its cells."""
    rows = ("[/td][td]".join(map(str.strip, line.split("|"))) for line in text.split("\n") if line.strip())
    cells = "".join(f"[tr][td]{row}[/td][/tr]" for row in rows)
    return [Open("table"), *read_bbcode(cells, html=False), Close("table")]


def _title(detail: str) -> str:
    """Its words alone. A picture or a block has no room there."""
    if "[" not in detail:
        return detail
    return "".join(token for token in read_bbcode(detail, html=False) if isinstance(token, str)).strip()


def _around(name: str, detail: str) -> tuple[list[Token], list[Token]] | None:
    """What stands before a pair's content, and after it."""
    if name == "quote":
        speaker: list[Token] = [Open("bold"), f"{_title(detail)}:", Close("bold"), "\n"] if detail else []
        return [Open("quote"), *speaker], [Close("quote")]
    if name in PLAIN and not detail:
        mark = Open(PLAIN[name])
    elif name in ("color", "colour"):
        mark = Open("colour", read_colour(detail))
    elif name == "size":
        mark = Open("size", read_size(detail))
    elif name in ("small", "big"):
        mark = Open("size", read_size(name))
    elif name in ALIGNMENTS or name == "align":
        mark = Open("align", ALIGNMENTS.get(name) or ALIGNMENTS.get(detail.lower(), ""))
    elif name in ("spoiler", "ispoiler"):
        mark = Open("spoiler", _title(detail))
    elif name in TABLES:
        mark = Open(TABLES[name])
    elif name == "url" and (address := web_address(detail)):
        mark = Open("link", address)
    elif name == "list" and len(detail) < 2:
        mark = Open("numbered" if detail else "list")
    elif name == "heading" and len(detail) < 2:
        mark = Open("heading")
    else:
        return ([], []) if name in IGNORED or (name, detail) == ("url", "#") else None
    return ([], []) if mark.kind in ("colour", "size") and not mark.detail else ([mark], [Close(mark.kind)])
