"""Text on a picture, in any script.

Noto Sans draws Latin, Greek and Cyrillic, and Noto Sans CJK draws Chinese, Japanese and Korean. Any other character
is spelled in Latin letters, which beats an empty box and needs no shaping library on the server.
"""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

from anyascii import anyascii
from PIL.ImageDraw import ImageDraw
from PIL.ImageFont import FreeTypeFont, Layout

FONTS = Path(__file__).with_name("fonts")
LATIN, CJK = range(2)
NO_GLYPH = "\uffff"
LONGEST = 200


@cache
def font(face: int, size: int, bold: bool = False) -> FreeTypeFont:
    name = "NotoSansCJKjp-Regular.otf" if face == CJK else f"NotoSans-{'Bold' if bold else 'Regular'}.ttf"
    return FreeTypeFont(FONTS / name, size, layout_engine=Layout.BASIC)


@lru_cache(maxsize=4_000)
def face_for(character: str) -> int | None:
    """A font has a character unless it draws it as it draws one that no font has."""
    if character.isascii():
        return LATIN
    for face in (LATIN, CJK):
        if bytes(font(face, 24).getmask(character)) != bytes(font(face, 24).getmask(NO_GLYPH)):
            return face
    return None


def drawable(text: str) -> str:
    letters = unicodedata.normalize("NFC", " ".join(text.split())[:LONGEST])
    printable = (each for each in letters if each.isprintable())
    return "".join(anyascii(each) if face_for(each) is None else each for each in printable)[:LONGEST]


@dataclass(frozen=True)
class Pen:
    size: int
    colour: str
    bold: bool = False

    def runs(self, text: str) -> Iterator[tuple[FreeTypeFont, str]]:
        for face, letters in groupby(drawable(text), face_for):
            yield font(face or LATIN, self.size, self.bold and not face), "".join(letters)

    def width(self, text: str) -> int:
        return round(sum(face.getlength(run) for face, run in self.runs(text)))

    def clip(self, text: str, room: int) -> str:
        text = drawable(text)
        kept = len(text)
        while kept and (width := self.width(text[:kept] + "…" * (kept < len(text)))) > room:
            kept = max(0, min(kept - 1, kept * room // width))
        return text if kept == len(text) else f"{text[:kept].rstrip()}…"

    def write(self, draw: ImageDraw, x: float, baseline: int, text: str) -> None:
        for face, run in self.runs(text):
            draw.text((x, baseline), run, self.colour, face, anchor="ls")
            x += face.getlength(run)
