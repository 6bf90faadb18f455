"""The site's accent colour, made lighter or darker until it can be read in each theme."""

import colorsys

from core.markup.looks import hex_of

Colour = tuple[int, ...]

# What WCAG asks of text.
CONTRAST = 4.5
# Of each theme's backgrounds in site.css, the one nearest to its text.
LIGHT_SUNK, DARK_SUNK = "#ebe5d7", "#222743"


def channels(colour: str) -> Colour:
    return tuple(bytes.fromhex(colour.removeprefix("#")))


def luminance(colour: Colour) -> float:
    shares = (each / 255 for each in colour)
    red, green, blue = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(one: Colour, other: Colour) -> float:
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def readable_on(background: str, accent: str) -> str:
    """The nearest colour of the same hue. It ends at black or white, which always reads."""
    behind, colour = channels(background), channels(accent)
    hue, lightness, saturation = colorsys.rgb_to_hls(*(each / 255 for each in colour))
    step = -0.01 if luminance(behind) > 0.5 else 0.01
    while contrast(colour, behind) < CONTRAST:
        lightness = min(max(lightness + step, 0), 1)
        colour = tuple(round(255 * each) for each in colorsys.hls_to_rgb(hue, lightness, saturation))
    return hex_of(colour)


def style_sheet(accent: str) -> str:
    light, dark = readable_on(LIGHT_SUNK, accent), readable_on(DARK_SUNK, accent)
    return (
        f":root {{ --accent: {light}; }}\n"
        f"@media (prefers-color-scheme: dark) {{ :root {{ --accent: {dark}; }} }}\n"
        f".masthead {{ border-bottom: 4px solid {accent}; }}\n"
    )
