"""Text on a picture, in any script.

Noto Sans draws Latin, Greek and Cyrillic, and Noto Sans CJK draws Chinese, Japanese and Korean. Any other character
is spelled in Latin letters, which beats an empty box and needs no shaping library on the server.
"""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby

from anyascii import anyascii
from PIL.ImageDraw import ImageDraw
from PIL.ImageFont import FreeTypeFont, Layout

FILES = (
    files("fontpkg_noto_sans") / "files" / "NotoSans[wdth,wght].ttf",
    files("noto_cjk_sans_jp_regular") / "NotoSansCJKjp-Regular.otf",
)
LATIN, CJK = range(2)
NO_GLYPH = "\uffff"
# Noto Sans has these letters, but they come out in the wrong order unless they are shaped.
DEVANAGARI = range(0x900, 0x980)
LONGEST = 200


@cache
def font(face: int, size: int, bold: bool = False) -> FreeTypeFont:
    loaded = FreeTypeFont(str(FILES[face]), size, layout_engine=Layout.BASIC)
    if bold and face == LATIN:
        loaded.set_variation_by_name("Bold")
    return loaded


@lru_cache(maxsize=4_000)
def face_for(character: str) -> int | None:
    """A font has a character unless it draws it as it draws one that no font has."""
    if character.isascii():
        return LATIN
    for face in () if ord(character) in DEVANAGARI else (LATIN, CJK):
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
