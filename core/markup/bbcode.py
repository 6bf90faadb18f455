"""Reading BBCode from any forum. A tag that is unknown or has no partner, as in `[s]he said`, stays as it was typed."""

import re
from collections import defaultdict
from collections.abc import Iterator

from core.markup.tokens import WEB_ADDRESS, Close, Open, Token

TAG = re.compile(r"\[(?P<end>/?)(?P<name>[a-z][a-z1-6]{0,9}|\*)(?P<detail>[= ][^\[\]\n]{0,500})?\]", re.I | re.ASCII)
PLAIN = {
    **dict.fromkeys(["b", "strong"], "bold"),
    **dict.fromkeys(["i", "em"], "italic"),
    **dict.fromkeys(["s", "strike", "del"], "struck"),
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6"], "heading"),
    **{"u": "underlined", "sub": "sub", "sup": "sup", "ul": "list", "ol": "numbered", "li": "item"},
}
# Their words are kept and their looks are not, so that prose cannot dress up as the site's own lines.
LOOKS = {"color", "colour", "size", "font", "center", "centre", "left", "right", "align", "justify", "indent"}
VERBATIM = {"code", "icode", "plain", "nobbc", "noparse"}
AUTHOR = re.compile(r"^author=| link=\S+| date=\d+|, post: \d+, member: \d+| post_id=\d+| time=\d+| user_id=\d+")
SPACE_AROUND_BLOCKS = re.compile(r"\[/?(?:quote|list|ul|ol|li|\*|spoiler|code|h[1-6r]|heading)[\]= ]", re.IGNORECASE)

Tag = re.Match[str]


def read_bbcode(text: str) -> Iterator[Token]:
    partners = _partners(list(TAG.finditer(text)))
    endings: dict[int, list[Token]] = {}
    # For each list that is open: whether one of its items is.
    lists: list[bool] = []
    place = 0
    for tag in TAG.finditer(text):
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
        elif partner and (marks := _whole(name, _detail(tag), text, tag.end(), partner.start())):
            resume = partner.end()
        elif partner and (around := _around(name, _detail(tag))):
            marks, endings[partner.start()] = around
            if name == "list":
                lists.append(False)
        if marks is not None:
            # A line break next to a block is there to make the source readable.
            is_block = SPACE_AROUND_BLOCKS.match(tag[0])
            yield text[place : tag.start()].removesuffix("\n" if is_block else "")
            yield from marks
            place = resume + bool(is_block and text.startswith("\n", resume))
    yield text[place:]


def _partners(tags: list[Tag]) -> dict[int, Tag]:
    """Where an opening tag starts -> its closing tag."""
    partners = {}
    waiting: dict[str, list[int]] = defaultdict(list)
    for tag in tags:
        opened = waiting[tag["name"].lower()]
        if not tag["end"]:
            opened.append(tag.start())
        elif opened and not tag["detail"]:
            partners[opened.pop()] = tag
    return partners


def _detail(tag: Tag) -> str:
    return AUTHOR.sub("", (tag["detail"] or "")[1:]).strip("\"' ")


def _whole(name: str, detail: str, text: str, start: int, end: int) -> list[Token] | None:
    """A pair of tags whose content holds no BBCode."""
    if name in VERBATIM:
        kind = {"code": "pre", "icode": "code"}.get(name)
        words = f"{detail}\n{text[start:end]}".strip("\n")
        return [Open(kind), words, Close(kind)] if kind else [words]
    if name == "img" or (name == "url" and not detail):
        address = WEB_ADDRESS.fullmatch(text[start:end].strip()) if end - start < 2_000 else None
        return address and [Open("link", address[0]), address[0], Close("link")]
    return None


def _around(name: str, detail: str) -> tuple[list[Token], list[Token]] | None:
    """What stands before a pair's content, and after it."""
    if name in LOOKS:
        return [], []
    if name == "quote":
        speaker: list[Token] = [Open("bold"), f"{detail}:", Close("bold"), "\n"] if detail else []
        return [Open("quote"), *speaker], [Close("quote")]
    if name in ("spoiler", "ispoiler"):
        mark = Open("spoiler", detail)
    elif name == "url" and WEB_ADDRESS.fullmatch(detail):
        mark = Open("link", detail)
    elif name == "list" and len(detail) < 2:
        mark = Open("numbered" if detail else "list")
    elif name == "heading" and len(detail) < 2:
        mark = Open("heading")
    elif name in PLAIN and not detail:
        mark = Open(PLAIN[name])
    else:
        return None
    return [mark], [Close(mark.kind)]
