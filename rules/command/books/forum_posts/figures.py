"""What books and stat blocks share: labelled figures, the style's words, and notes for whatever has no place."""

import re
from collections.abc import Iterator, Mapping

from rules.command.books.forum_posts.cells import BOOK, Cell, filled, grouped
from rules.command.editions import Edition
from rules.command.reader.vocabulary import term_in
from rules.command.style_language import Style
from rules.command.terms import STATS, Stat
from rules.common.lines import spell_list
from rules.names import fold
from rules.problems import Findings

# A number, perhaps as a die, perhaps as what is left of a total.
FIGURE = re.compile(r"\(?(?:[12]?d ?)?(\d{1,3}(?:,\d{3})|\d{1,6})(?: ?(?:/|of) ?(\d{1,6}))?\)?", re.IGNORECASE)
ALIASES = {
    "agi": "agl",
    "weakness": "weaknesses",
    "resistance": "resistances",
    "postcount": "posts",
    "origintier": "tier",
}
ADDRESS = r"https?://[^\s)]{1,500}"
PICTURE_LINE = re.compile(
    rf"[^:]{{0,40}}\b(?:image|img|picture|pic|portrait|banner|icon|avatar|art|render)[^:]{{0,40}}: ?\(?({ADDRESS})\)?",
    re.IGNORECASE,
)
PICTURE = re.compile(rf" ?\(?({ADDRESS}\.(?:png|jpe?g|gif|webp|svg))\b\)?", re.IGNORECASE)
POINTS = re.compile(
    r"(?:(?:style )?points?(?: used| spent)?:? ?)?\d(?: ?/ ?\d)?(?: (?:style )?points?)?", re.IGNORECASE
)
NOTHING = ("none", "nothing", "nil", "no")


class Figures:
    # Where a problem with a figure is put right, unless the figure is a die.
    path = ""

    def __init__(self, cells: list[Cell], edition: Edition) -> None:
        self.cells = cells
        self.edition = edition
        self.found = Findings()
        self.notes: list[str] = []
        self.pictures: list[str] = []

    def lines(self, block: str) -> Iterator[str]:
        lines = (line for cell in self.cells if (cell.block, cell.kind) == (block, "") for line in cell.lines)
        return filter(None, map(self.without_pictures, lines))

    def without_pictures(self, line: str) -> str:
        """Nothing tells the template's sample picture from the player's own, so neither becomes part of the sheet."""
        if whole := PICTURE_LINE.fullmatch(line):
            self.pictures.append(whole[1])
            return ""
        self.pictures += PICTURE.findall(line)
        return PICTURE.sub("", line).strip()

    def labelled(self, block: str, labels: tuple[str, ...]) -> dict[str, str]:
        """A line without a label goes on from the line before."""
        values: dict[str, list[str]] = {}
        current = self.notes
        for line in self.lines(block):
            label, colon, value = line.partition(":")
            key = ALIASES.get(fold(label), fold(label))
            if colon and key in labels and key not in values:
                current = values[key] = [value.strip()]
            elif colon and len(label.split()) <= 4:
                current = self.notes
                current += [line] if filled(value) else []
            elif filled(line):
                current.append(line)
        return {label: text for label, lines in values.items() if (text := filled("\n".join(lines)))}

    def unread(self, path: str, text: str, remedy: str) -> None:
        self.notes.append(text)
        self.found.error(path, f"“{text[:60]}” could not be read, and is kept in the notes. {remedy}")

    def number(self, figures: Mapping[str, str], label: str) -> int | None:
        text = figures.get(label, "")
        found = FIGURE.match(text)
        if text and not found:
            self.unread("stats" if label in STATS else self.path, f"{label.upper()}: {text}", "Set it by hand.")
        elif found and text[found.end() :]:
            self.notes.append(f"{label.upper()}: {text}")
        return int((found[2] or found[1]).replace(",", "")) if found else None

    def dice(self, figures: Mapping[str, str]) -> dict[Stat, int]:
        dice = {stat: self.number(figures, stat) for stat in STATS}
        for stat in (stat for stat in STATS if not dice[stat]):
            self.found.error(f"stats.{stat}", f"The page gives no die for {stat.upper()}. It is a d8 until you choose.")
        return {stat: sides or 8 for stat, sides in dice.items()}

    def terms(self, figures: Mapping[str, str], label: str) -> list[str]:
        text = re.sub(r"\((?:free|[+-]\d|elements?|conditions?)\)", "", figures.get(label, ""), flags=re.IGNORECASE)
        words = re.split(r"[,;/&|\n]|\band\b", text, flags=re.IGNORECASE)
        terms = dict.fromkeys(
            term_in(word, self.edition) for word in words if filled(word) and fold(word) not in NOTHING
        )
        known = self.edition.conditions.term_names
        if unknown := [term for term in terms if term not in known]:
            elements = spell_list(map(self.edition.term_name, self.edition.elements), "or")
            remedy = f"Which did you mean? Choose a condition, or an element: {elements}."
            self.unread(self.path, f"{label.title()}: {', '.join(unknown)}", remedy)
        return [term for term in terms if term in known]

    def style(self) -> Style | None:
        parts = [
            filled(part) for each in grouped(self.cells, ("style", "style-details", "style-points")) for part in each
        ]
        # A bare count of points says nothing that the advancements do not.
        parts[1:] = ("" if POINTS.fullmatch(part) else part for part in parts[1:])
        if not any(parts):
            return None
        self.found.error("style", "The style's words are kept. Build its features, so that they run.", "styles")
        return Style(name=" ".join(parts[0].split()), flavour="\n\n".join(filter(None, parts[1:])))

    def all_notes(self) -> str:
        """Last of all, because whatever else found no place goes in them."""
        read = ("bio", "stats", "advancements", "critical-advancements", "config")
        loose = (cell for cell in self.cells if cell.kind in ("", BOOK) and cell.block not in read)
        lines = [self.without_pictures(line) for cell in loose for line in cell.lines]
        if self.pictures:
            addresses = ", ".join(list(dict.fromkeys(self.pictures))[:5])
            message = f"Pictures are not copied, so upload a portrait at Finish. The page shows {addresses}"
            self.found.hint("portrait", message)
        return "\n".join([*self.notes, *(line for line in lines if filled(line.rpartition(": ")[2]))])
