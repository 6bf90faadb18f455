"""A forum post as plain lines, whether it came as BBCode, Markdown, simple HTML or bare text."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.problems import Refusal

MOST_LINES = 3_000
# Stand-ins for the start and the end of bold type, while the other tags are taken out.
BOLD, PLAIN = "\x01", "\x02"
LOOKS = (
    "i|u|s|em|color|colour|size|font|center|centre|left|right|align|justify|indent|span|sub|sup|highlight|url|a"
    "|dohtml|plain|nobbc|noparse|code|glow|shadow"
)
BLOCKS = "p|div|br|hr|quote|blockquote|list|ul|ol|table|tbody|thead|tr|spoiler|tabs?|box|details|summary"
TAG = r"[\[<]{}(?:{})(?:[= ][^\[\]<>]{{0,300}})?/?[\]>]"
SWAPS = [
    (re.compile(pattern, re.IGNORECASE), swap)
    for pattern, swap in (
        (r"[\x01\x02\u200b\ufeff]", ""),
        (r"\r\n?", "\n"),
        (
            r"\[img[^\]]{0,100}\]\s*([^\[\s]{1,500})\s*\[/img\]|<img [^>]{0,300}?src=\"([^\"]{1,500})\"[^>]{0,300}>",
            r"\nPicture: \1\2\n",
        ),
        (r"\[url=\"?([^\]\"]{1,500})\"?\]([^\[]{1,300})\[/url\]", r"\2 (\1)"),
        (r"\[(?:spoiler|tab|box)=\"?([^\]\"\n]{1,100})\"?\]", rf"\n{BOLD}\1{PLAIN}\n"),
        (TAG.format("", "h[1-6]|heading"), "\n" + BOLD),
        (TAG.format("/", "h[1-6]|heading"), PLAIN + "\n"),
        (TAG.format("", "b|strong"), BOLD),
        (TAG.format("/", "b|strong"), PLAIN),
        (TAG.format("", r"\*|li"), "\n- "),
        (TAG.format("/", "td|th") + r"\s{0,40}", " | "),
        (TAG.format("/?", rf"td|th|\*|li|{LOOKS}"), ""),
        (TAG.format("/?", BLOCKS), "\n"),
        (r"(\*\*|__)(?=\S)([^\n*_]{1,200})\1", rf"{BOLD}\2{PLAIN}"),
        (r"(?m)^ {0,3}#{1,6} +(.{1,200})$", rf"{BOLD}\1{PLAIN}"),
        (r"(?<![\w*])[*_](?=[^\s*_])([^\n*_]{1,2000})(?<=\S)[*_](?![\w*])", r"\1"),
        (r"(?<=\S)\t+", " | "),
    )
]
BULLET = re.compile(r"^(?:[-*•·▪►▸◆✦>+~]+ +|\d{1,2}[.)] +)+")
# A row of dashes, or a list's way of saying that it is empty.
RULE = re.compile(r"[\W_]*|(?:none|nothing)(?: yet)?\.?", re.IGNORECASE)
FRAMED = re.compile(r"[-=~*]{0,20} ?(\w.{0,100}?) ?[-=~*]{2,20}")


@dataclass(frozen=True)
class Line:
    text: str
    # The words in bold that it opens with.
    bold: str = ""
    after_gap: bool = False


def lines_of(post: str) -> Iterator[Line]:
    for pattern, swap in SWAPS:
        post = pattern.sub(swap, post)
    rows = html.unescape(post).translate({0xFF3B: "[", 0xFF3D: "]"}).split("\n")
    after_gap, count = True, 0
    for row in rows:
        row = BULLET.sub("", " ".join(row.split()).strip("| "))
        text = " ".join(row.replace(BOLD, "").replace(PLAIN, "").split()).strip("| ")
        if framed := FRAMED.fullmatch(text):
            text = framed[1]
        if RULE.fullmatch(text):
            after_gap = True
            continue
        if (count := count + 1) > MOST_LINES:
            raise Refusal(f"This has more than {MOST_LINES:,} lines. Import only the post that holds the sheet.")
        bold = row[1:].partition(PLAIN)[0].replace(BOLD, "").strip() if row.startswith(BOLD) else ""
        yield Line(BULLET.sub("", text), BULLET.sub("", bold), after_gap)
        after_gap = False
