"""What an editor's buttons type, in each markup."""

from functools import lru_cache
from typing import NamedTuple

from core.markup.looks import colour_classes


class Tool(NamedTuple):
    """It puts `before` and `after` around the selected words or, with none selected, around `sample`."""

    id: str
    label: str
    before: str
    after: str
    sample: str = ""


PALETTE = {
    "Red": "#d03030",
    "Orange": "#d2691e",
    "Gold": "#b8860b",
    "Green": "#2e9e40",
    "Teal": "#109595",
    "Blue": "#3a78e0",
    "Purple": "#9050d8",
    "Pink": "#d8489a",
    "Grey": "#808080",
}
# A label, the value for the colour tool's `{}`, and the classes that draw it inside `.prose` or `.swatch`.
COLOURS = tuple((label, value, colour_classes(value)) for label, value in PALETTE.items())


@lru_cache(maxsize=64)
def toolbar(markup: str, speech: str = PALETTE["Blue"]) -> tuple[Tool, ...]:
    """`speech` is the writer's character's colour."""
    if markup == "bbcode":
        bold, italic, spoiler, quote = ((f"[{tag}]", f"[/{tag}]") for tag in ("b", "i", "spoiler", "quote"))
        link = ("[url=https://example.org]", "[/url]")
        table = ("\n[table]\n[tr][th]", "[/th][th]Heading[/th][/tr]\n[tr][td]Text[/td][td]Text[/td][/tr]\n[/table]\n")
    else:
        bold, italic, spoiler, quote = ("**", "**"), ("*", "*"), ("||", "||"), ("\n> ", "\n\n")
        link = ("[", "](https://example.org)")
        table = ("\n\n| ", " | Heading |\n| --- | --- |\n| Text | Text |\n\n")
    return (
        Tool("bold", "Bold", *bold, "bold"),
        Tool("italic", "Italic", *italic, "italic"),
        Tool("speech", "Speech", f"[color={speech}]“", "”[/color]", "Hello"),
        Tool("colour", "Colour", "[color={}]", "[/color]", "colour"),
        Tool("spoiler", "Spoiler", *spoiler, "hidden words"),
        Tool("quote", "Quote", *quote, "quoted words"),
        Tool("link", "Link", *link, "link"),
        Tool("ooc", "Out of character", "[ooc]", "[/ooc]", "a word to the players"),
        Tool("centre", "Centre", "[center]", "[/center]", "centred"),
        Tool("large", "Large", "[size=5]", "[/size]", "large"),
        Tool("small", "Small", "[size=2]", "[/size]", "small"),
        Tool("table", "Table", *table, "Heading"),
    )
