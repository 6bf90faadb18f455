"""Reading Markdown as people write it on Discord: line breaks count, `||` hides a spoiler, and HTML is only text.

BBCode works in it too. Each tag is swapped for a numbered stand-in while the Markdown is read, and then put back.
"""

import re
from collections.abc import Iterator
from typing import Any

import pyromark

from core.markup.bbcode import SPOILER_TAG, TAG, Tag, Tagged, split_at_tags, untagged
from core.markup.tokens import MOST_CELLS, Close, Open, Picture, Token, picture_address, web_address

KINDS = {
    "Paragraph": "paragraph",
    "Heading": "heading",
    "BlockQuote": "quote",
    "Item": "item",
    "Strong": "bold",
    "Emphasis": "italic",
    "Strikethrough": "struck",
    "Table": "table",
    "TableHead": "row",
    "TableRow": "row",
}
# What stands before and after each of those, made once.
MARKS: dict[str, tuple[list[Token], list[Token]]] = {tag: ([Open(kind)], [Close(kind)]) for tag, kind in KINDS.items()}
WITHOUT_TABLES = pyromark.Options.ENABLE_STRIKETHROUGH
WITH_TABLES = WITHOUT_TABLES | pyromark.Options.ENABLE_TABLES
END_OF_PICTURE = {"End": "Image"}
TABLE_RULE = re.compile(r"-:? ?\||\| ?:?-")
# CommonMark would swallow `<sigh>` as HTML and `[Ash]: Run!` as a link's definition. A noncharacter inside stops it.
GUARD = "\ufdd0"
SWALLOWED = re.compile(r"<(?!https?://)|\](?=:)")
# People indent paragraphs, and do not mean code by it.
INDENT = re.compile(r"^(?:\t| {4})[ \t]*(?![ \t]|[-+*] |\d+[.)] )", re.MULTILINE)
CODE_OR_TAG = re.compile(rf"(?s:```.*?```) | `(?P<code>[^`\n]++)` | \\\[ | {TAG.pattern}", TAG.flags)
# It begins and ends with punctuation, as a tag does, so that emphasis beside it is read the same.
STAND_IN = re.compile("⸬\ufdd1([0-9]+)⸬")
FORGED = re.compile("\ufdd1|&#0*64977;|&#x0*fdd1;", re.IGNORECASE)
# A table would take a spoiler's bars for an empty cell.
BARS = "⸬\ufdd1⸬"
# Only two tildes are a mark. One sets off a thought, and three part two scenes, where CommonMark would begin code.
ODD_TILDES = re.compile(r"(?<![~\\])(?:~{3,}|~(?!~))")
TILDE = "⸬\ufdd2⸬"
# CommonMark would make a heading of the paragraph above such a line.
CODE_OR_UNDERLINE = re.compile(r"(?s:```.*?```)|^(?P<lead>[> ]*+)(?P<line>-{2,}+|=++)(?=[ \t]*+$)", re.MULTILINE)


def read_markdown(text: str) -> list[Token]:
    tags: list[Tagged] = []
    if "\ufdd1" in text or "&#" in text:
        text = FORGED.sub("\ufffd", text)
    if "[/" in text or "[hr]" in text or "[HR]" in text:
        text = _with_stand_ins(text, tags)
    guarded = SWALLOWED.sub(rf"\g<0>{GUARD}", text) if "<" in text or "]:" in text else text
    if ("\t" in text or "    " in text) and "```" not in text:
        guarded = INDENT.sub(rf"{GUARD}\g<0>", guarded)
    if "~" in text:
        guarded = ODD_TILDES.sub(lambda found: TILDE * len(found[0]), guarded)
    if "--" in text or "=" in text:
        guarded = CODE_OR_UNDERLINE.sub(_as_scene_break, guarded)
    tokens = _tokens(pyromark.events(guarded, options=WITHOUT_TABLES))
    if "|" in text and TABLE_RULE.search(text) and _most_cells(text) <= MOST_CELLS:
        tabled = _tokens(pyromark.events(guarded.replace("||", BARS), options=WITH_TABLES))
        # The parser drops the cells of a row that has too many.
        if _letters(tabled) >= _letters(tokens):
            tokens = tabled
    if "||" in text:
        tokens = _with_spoilers(tokens)
    return list(untagged(_with_tags(tokens, tags))) if tags else tokens


def _as_scene_break(found: re.Match[str]) -> str:
    if not found["line"]:
        return found[0]
    return found["lead"] + ("___" if found["line"].startswith("---") else GUARD + found["line"])


def _tags_to_read(text: str) -> Iterator[Tag]:
    """Stray backticks must not show a spoiler, so between two of them its tag is code only if it stands alone."""
    for found in CODE_OR_TAG.finditer(text):
        if found["name"]:
            yield found
        elif found["code"] and not TAG.fullmatch(found["code"]):
            yield from (tag for tag in TAG.finditer(text, *found.span("code")) if SPOILER_TAG.match(tag[0]))


def _with_stand_ins(text: str, tags: list[Tagged]) -> str:
    parts, place = [], 0
    for piece in split_at_tags(text, _tags_to_read(text)):
        if isinstance(piece, str):
            parts.append(piece)
            place += len(piece)
            continue
        start, place = place, place + len(piece.typed)
        # On a line of its own it must not be taken for more of the list or table above it.
        alone = piece.is_block and text[start - 1 : start] in ("", "\n") and text[place : place + 1] in ("", "\n")
        parts.append(f"\n⸬\ufdd1{len(tags)}⸬\n" if alone else f"⸬\ufdd1{len(tags)}⸬")
        tags.append(piece)
    return "".join(parts)


def _with_tags(tokens: list[Token], tags: list[Tagged]) -> Iterator[Token | Tagged]:
    def as_typed(text: str) -> str:
        return STAND_IN.sub(lambda found: tags[int(found[1])].typed, text)

    for token in tokens:
        if isinstance(token, str):
            for place, piece in enumerate(STAND_IN.split(token)):
                yield tags[int(piece)] if place % 2 else piece
        elif isinstance(token, Picture):
            yield Picture(as_typed(token.address), as_typed(token.description))
        elif isinstance(token, Open) and token.detail:
            yield Open(token.kind, as_typed(token.detail))
        else:
            yield token


def _most_cells(text: str) -> int:
    """The parser fills every row up to the width of the first."""
    blocks = (block.split("\n") for block in text.replace("\r", "\n").split("\n\n"))
    return sum(len(lines) * max(line.count("|") for line in lines) for lines in blocks)


def _letters(tokens: list[Token]) -> int:
    return sum(len(re.sub(r"[\W_]+", "", token)) for token in tokens if isinstance(token, str))


def _tokens(events: Any) -> list[Token]:
    """An event is a name, or a name with a value."""
    tokens: list[Token] = []
    endings: list[list[Token]] = []
    # The parser breaks words at each sign that might have been a mark, even inside an address.
    words = ""
    table = Columns()
    for event in events:
        if isinstance(event, str):
            if event != "Rule":
                words += "\n"
                continue
            marks: list[Token] = [Open("rule"), Close("rule")]
        elif "Text" in event:
            words += event["Text"]
            continue
        elif "End" in event:
            marks = endings.pop()
        elif "Start" in event:
            tag = event["Start"]
            marks, ending = MARKS[tag] if isinstance(tag, str) and tag in MARKS else _marks(*_split(tag), table)
            endings.append(ending)
        elif "Code" in event:
            marks = [Open("code"), _bare(event["Code"]), Close("code")]
        else:
            words += _split(event)[1]
            continue
        if words:
            if event == END_OF_PICTURE and isinstance(tokens[-1], Picture):
                tokens[-1] = Picture(tokens[-1].address, _bare(words))
            else:
                tokens.append(_bare(words))
            words = ""
        tokens += marks
    return tokens


class Columns:
    """A table's alignments, which the parser gives only at its start."""

    alignments: list[str]
    cells: int

    def start(self, alignments: list[str]) -> None:
        self.alignments, self.cells = alignments, 0

    def next_cell(self) -> Open:
        row, column = divmod(self.cells, len(self.alignments))
        self.cells += 1
        alignment = self.alignments[column].lower()
        return Open("cell" if row else "header", alignment if alignment in ("center", "right") else "")


def _split(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _bare(text: str) -> str:
    return text if text.isascii() else text.replace(GUARD, "").replace(BARS, "||").replace(TILDE, "~")


def _marks(tag: str, value: Any, table: Columns) -> tuple[list[Token], list[Token]]:
    """What stands before an element's content, and after it."""
    if tag in ("Link", "Image"):
        typed, title = _bare(value["dest_url"]), _bare(value["title"]) and f' "{_bare(value["title"])}"'
        if tag == "Image" and (address := picture_address(typed)):
            return [Picture(address, "")], [title]
        if address := web_address(typed):
            return [Open("link", address)], [Close("link"), title]
        return ["![" if tag == "Image" else "["], [f"]({typed}{title})"]
    if tag == "CodeBlock":
        caption = _bare(_split(value)[1] or "")
        return [Open("pre"), caption and f"{caption}\n"], [Close("pre")]
    if tag == "Table":
        table.start(value)
    if tag == "List":
        mark = Open("list") if value is None else Open("numbered", str(value))
    else:
        mark = table.next_cell() if tag == "TableCell" else Open(KINDS.get(tag, "paragraph"))
    return [mark], [Close(mark.kind)]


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
