"""Colours, sizes and alignments as people type them, brought down to the few that static/core/prose.css draws."""

import colorsys
import re
from functools import lru_cache

HUES = 24
SIZES = ("small", "large", "huge")
SIZE_WORDS = {
    **dict.fromkeys(["tiny", "xx-small", "x-small", "small", "smaller"], "small"),
    **dict.fromkeys(["big", "large", "larger"], "large"),
    **dict.fromkeys(["huge", "x-large", "xx-large"], "huge"),
}
SIZE = re.compile(r"([+-]?)([0-9]{1,3}(?:\.[0-9]+)?) ?(px|pt|r?em|%)?")
# How many of each unit the usual text measures.
USUAL = {"px": 15, "pt": 11, "em": 1, "rem": 1, "%": 100}
ALIGNMENTS = {"center": "center", "centre": "center", "left": "left", "right": "right", "justify": "justify"}


@lru_cache(maxsize=512)
def rgb_of(colour: str) -> tuple[int, ...] | None:
    if re.fullmatch("#[0-9a-f]{6}", colour):
        return tuple(bytes.fromhex(colour[1:]))
    from PIL import ImageColor  # it brings in all of Pillow, which most pages never need

    try:
        return tuple(max(0, min(part, 255)) for part in ImageColor.getrgb(colour)[:3])
    except ValueError:
        return None


def read_colour(typed: str) -> str:
    """A name or `#rrggbb`, both of which forums know. Empty if it is no colour."""
    colour = "".join(typed.lower().split()).rstrip(";")[:40]
    rgb = rgb_of(colour)
    if rgb and colour.isalpha():
        return colour
    rgb = rgb or rgb_of(f"#{colour}")
    return hex_of(rgb) if rgb else ""


def hex_of(rgb: tuple[int, ...]) -> str:
    return f"#{bytes(rgb).hex()}"


@lru_cache(maxsize=512)
def colour_classes(colour: str) -> str:
    """The hue is the writer's and the lightness is the theme's, so that every colour can be read in both."""
    red, green, blue = (part / 255 for part in rgb_of(colour) or (0, 0, 0))
    hue, saturation, value = colorsys.rgb_to_hsv(red, green, blue)
    if saturation * value < 0.1:
        return "grey" if 0.25 < value < 0.85 else "ink"
    return f"hue-{round(hue * HUES) % HUES}{' muted' if saturation < 0.4 else ''}"


def read_size(typed: str) -> str:
    """One of `SIZES`, or empty for the usual size. With no unit, forums count from 1 to 7, in pixels or in percent."""
    typed = typed.lower()
    if not (found := SIZE.fullmatch(typed)):
        return SIZE_WORDS.get(typed, "")
    sign, number, unit = found[1], float(found[2]), found[3]
    if sign:
        return "small" if sign == "-" else "large"
    if not unit and number <= 7:
        return "small" if number < 3 else "" if number < 4 else "large" if number < 6 else "huge"
    times = number / USUAL[unit or ("px" if number < 50 else "%")]
    return "small" if times < 0.9 else "" if times < 1.15 else "large" if times < 1.6 else "huge"
