"""Read a whole book out of the template's blocks. What cannot be placed is kept as a note."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

import msgspec
from msgspec.structs import replace

from rules.command.books.advancements import TIERS
from rules.command.books.book import AdvancementType, Bio, Book, Tier
from rules.command.books.forum_template.advancements import Deduction, Tallies
from rules.command.books.forum_template.commands import grouped, read_commands
from rules.command.books.forum_template.page import BOOK, Cell, books_on, filled
from rules.command.books.totals import fighter_of, provisions_allowed, with_deck_filled
from rules.command.editions import Edition
from rules.command.fighter import Stats
from rules.command.names import MARK_IDS, mark_id
from rules.command.style_language import Style
from rules.command.terms import STATS, Stat
from rules.limits import NOTE_LENGTH
from rules.names import fold
from rules.parsing import parse, screen
from rules.problems import Findings, Problem

BIO = ("name", "title", "class", "role", "alignment", "origin")
FIGURES = ("hp", "ip", "cd", "adv", *STATS, "weaknesses", "resistances")
LABELS: dict[str, AdvancementType] = {
    "HP+5 or IP+1": "hp",
    "HP+10 or IP+2": "hp",
    "Stat Increase": "stat",
    "+1 Command Deck": "deck",
    "Create a Command": "command",
    "Create a Provision": "provision",
    "Create Provision": "provision",
    "Create a Mastered Command": "mastered_command",
    "Mastered Command or Provision": "mastered_command",
    "Weakness & Resistance": "affinity",
    "Weakness and Resistance": "affinity",
    "Refine Command Style": "style",
    "Signature Command": "signature",
    "Key Item": "key_item",
    "Resistance": "resistance",
}
TALLIED = {fold(label): kind for label, kind in LABELS.items()}
# "Label, 2/6" and whatever follows it. Without the comma, only the slash tells a tally from a number in the label.
TALLY = re.compile(r"(.{1,60}?) ?(?:[,:] ?(\d{1,2})\b(?: ?/ ?\d+)?|\b(\d{1,2}) ?/ ?\d+)(.*)")
# A number, perhaps as a die, perhaps as what is left of a total.
FIGURE = re.compile(r"(?:[12]?d ?)?(\d{1,4})(?: ?/ ?(\d{1,4}))?", re.IGNORECASE)


def read_template(html: str, edition: Edition) -> list[tuple[Book, list[Problem]]]:
    """Each book, with what the page left open."""
    screen(html, "")
    readings = (Reading(cells, edition).book() for cells in books_on(html))
    return [(book, problems) for book, problems in readings if book.name or book.commands or book.bio != Bio()]


class Reading:
    def __init__(self, cells: list[Cell], edition: Edition) -> None:
        self.cells = cells
        self.edition = edition
        self.found = Findings()
        self.notes: list[str] = []

    def book(self) -> tuple[Book, list[Problem]]:
        bio, figures = self.labelled("bio", BIO), self.labelled("stats", FIGURES)
        commands = read_commands(self.cells, "command", self.found)
        provisions = read_commands(self.cells, "provision", self.found)
        deduction = Deduction(self.tallies(), self.edition, self.found)
        dice, increases = deduction.stats(self.dice(figures))
        free, affinities = deduction.affinities(self.terms(figures, "weaknesses"), self.terms(figures, "resistances"))
        picks = deduction.hp_and_ip(self.number(figures, "hp"), self.number(figures, "ip")) + increases + affinities
        picks += deduction.the_rest(sum(each.mastered for each in provisions))
        marks, mark_notes = self.marks()
        book = Book(
            name=" ".join(bio.pop("name", "").split()),
            tier=self.tier(self.number(figures, "adv") or len(picks)),
            stats=Stats(*dice.values()),
            free_affinity=free,
            advancements=tuple(sorted(picks, key=lambda each: each.critical)),
            marks=tuple(marks),
            mark_notes=mark_notes,
            style=self.style(),
            commands=commands,
            provisions=provisions,
        )
        book = self.with_deck(self.with_swap(book), self.number(figures, "cd"))
        # Parsing holds it to the same limits as a book from anywhere else.
        return parse(msgspec.to_builtins(book) | {"bio": self.bio(bio)}, Book), list(self.found)

    def lines(self, block: str) -> Iterator[str]:
        return (line for cell in self.cells if (cell.block, cell.kind) == (block, "") for line in cell.lines)

    def labelled(self, block: str, labels: tuple[str, ...]) -> dict[str, str]:
        """A line without a label goes on from the line before."""
        values: dict[str, list[str]] = {}
        current = self.notes
        for line in self.lines(block):
            label, colon, value = line.partition(":")
            if colon and fold(label) in labels and fold(label) not in values:
                current = values[fold(label)] = [value.strip()]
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
            self.unread("stats" if label in STATS else "advancements", f"{label.upper()}: {text}", "Set it by hand.")
        elif found and text[found.end() :]:
            self.notes.append(f"{label.upper()}: {text}")
        return int(found[2] or found[1]) if found else None

    def dice(self, figures: Mapping[str, str]) -> dict[Stat, int]:
        dice = {stat: self.number(figures, stat) for stat in STATS}
        for stat in (stat for stat in STATS if not dice[stat]):
            self.found.error(f"stats.{stat}", f"The page gives no die for {stat.upper()}. It is a d8 until you choose.")
        return {stat: sides or 8 for stat, sides in dice.items()}

    def terms(self, figures: Mapping[str, str], label: str) -> list[str]:
        words = re.split(r"[,;/&|\n]|\band\b", figures.get(label, ""), flags=re.IGNORECASE)
        terms = dict.fromkeys(self.edition.term_id(word) for word in words if filled(word) and fold(word) != "none")
        known = self.edition.conditions.term_names
        if unknown := [term for term in terms if term not in known]:
            self.unread("advancements", f"{label.title()}: {', '.join(unknown)}", "Choose an element or a condition.")
        return [term for term in terms if term in known]

    def tallies(self) -> Tallies:
        tallies: Tallies = Counter()
        for block, critical in (("advancements", False), ("critical-advancements", True)):
            for line in self.lines(block):
                found = TALLY.match(line)
                times = int(found[2] or found[3]) if found else 0
                if found and fold(found[1]) in TALLIED:
                    tallies[TALLIED[fold(found[1])], critical] = times
                    self.notes += [line] if filled(found[4]) else []
                elif times:
                    self.unread("advancements", line, "Take that advancement by hand.")
                elif not found and filled(re.split("[,:]", line)[-1].partition("/")[0]):
                    self.notes.append(line)
        return tallies

    def tier(self, advancements: int) -> Tier:
        reached: list[Tier] = ["novice", *(tier for tier, given in TIERS.items() if given <= advancements)]
        tier = reached[-1]
        message = (
            f"The page shows {advancements} advancements, but no tier or post count. The tier is set to "
            f"{tier.title()}: choose the right one, and enter the post count."
        )
        self.found.error("tier", message, "advancements")
        return tier

    def marks(self) -> tuple[list[str], dict[str, str]]:
        marks: list[str] = []
        notes: dict[str, str] = {}
        for heading, details in grouped(self.cells, ("st-mastery", "st-mastery-details")):
            found = TALLY.match(heading.replace("\n", " "))
            name, rank = (found[1], int(found[2] or found[3])) if found else (heading, None)
            if fold(name) in MARK_IDS or mark_id(name) in self.edition.marks:
                mark = mark_id(name)
                marks += [mark] * (rank or 0)
                notes[mark] = "\n".join(filter(None, (notes.get(mark), found and filled(found[4]), details)))
                if rank is None:
                    self.found.error("marks", f"The page gives no rank for {name}. Take it if you have it.", "marks")
            elif details or (filled(name.strip(" ,")) and rank != 0):
                self.unread("marks", f"{heading}\n{details}".strip(), "Choose one of the rulebook's Marks.")
        return marks, notes

    def style(self) -> Style:
        parts = [part for each in grouped(self.cells, ("style", "style-details", "style-points")) for part in each]
        if not any(parts):
            return Style()
        self.found.error("style", "The style's words are kept. Build its features, so that they run.", "styles")
        return Style(name=" ".join(parts[0].split()), flavour="\n\n".join(filter(None, parts[1:])))

    def with_swap(self, book: Book) -> Book:
        if sum(not each.mastered for each in book.provisions) <= provisions_allowed(book, mastered=False):
            return book
        message = "There is a provision with no advancement, so it is read as swapped for a starting command."
        self.found.hint("starting_provision", message, "provisions")
        return replace(book, starting_provision=True)

    def with_deck(self, book: Book, slots: int | None) -> Book:
        if slots not in (None, counted := fighter_of(book, self.edition).deck_slots):
            message = f"The page shows {slots} deck slots, and its advancements give {counted}. Check them."
            self.found.error("advancements", message, "deck")
        book = with_deck_filled(book, book.commands, self.edition)
        if len(book.deck) < len(book.commands):
            self.found.hint("deck", "The page names no deck, so it holds the first commands that fit.", "deck")
        return book

    def bio(self, lines: dict[str, str]) -> dict[str, str]:
        """Last of all, because whatever else found no place goes in its notes."""
        for label in [label for label, text in lines.items() if len(text) > NOTE_LENGTH or "\n" in text]:
            self.notes.append(f"{label.title()}: {lines.pop(label)}")
        read = ("bio", "stats", "advancements", "critical-advancements", "config")
        loose = (cell for cell in self.cells if cell.kind in ("", BOOK) and cell.block not in read)
        self.notes += (line for cell in loose for line in cell.lines if filled(line.rpartition(": ")[2]))
        return lines | {"notes": "\n".join(self.notes)}
