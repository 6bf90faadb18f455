"""Read whole books out of a page, in the template or as an ordinary post. What cannot be placed is kept as a note."""

import re
from collections.abc import Mapping, Sequence

import msgspec
from msgspec.structs import replace

from rules.command.books.advancements import TIERS
from rules.command.books.book import Bio, Book, Tier
from rules.command.books.forum_posts.advancements import Deduction, ways_to
from rules.command.books.forum_posts.cells import BOOK, Cell, filled, grouped
from rules.command.books.forum_posts.commands import CommandList, limit_reading
from rules.command.books.forum_posts.figures import Figures
from rules.command.books.forum_posts.labels import BIO, FIGURES
from rules.command.books.forum_posts.post import sheets_in
from rules.command.books.forum_posts.tallies import MOST_TIMES, STEPS, Tallies
from rules.command.books.forum_posts.template import BOOKS_TO_A_PAGE, books_on
from rules.command.books.totals import (
    STARTING_COMMANDS,
    STARTING_SLOTS,
    fighter_of,
    provisions_allowed,
    with_deck_filled,
)
from rules.command.commands import Command
from rules.command.editions import Edition
from rules.command.fighter import Stats
from rules.command.names import MARK_IDS, mark_id
from rules.command.style_language import Style
from rules.command.terms import Stat
from rules.limits import NOTE_LENGTH
from rules.names import fold, name_key
from rules.parsing import parse, screen
from rules.problems import Problem, Refusal

# "The Fame, 2/5" and whatever follows it.
RANKED = re.compile(r"(.{1,60}?) ?(?:[,:] ?(\d{1,2})\b(?: ?/ ?\d+)?|\b(\d{1,2}) ?/ ?\d+)(.*)")
LABELS = tuple(label for label in FIGURES if label not in ("actions", "immunities", "absorbs"))


def read_books(text: str, edition: Edition) -> list[tuple[Book, list[Problem]]]:
    """Each book, with what the page left open."""
    screen(text, "")
    is_template = BOOK in text.lower()
    pages = books_on(text) if is_template else sheets_in(text, edition)
    if len(pages) > BOOKS_TO_A_PAGE:
        raise Refusal(f"This page holds more than {BOOKS_TO_A_PAGE} books. Import a part of it at a time.")
    limit_reading(pages)
    readings = (BookReading(cells, edition, is_template).book() for cells in pages)
    return [(book, problems) for book, problems in readings if book.name or book.commands or book.bio != Bio()]


class BookReading(Figures):
    path = "advancements"

    def __init__(self, cells: list[Cell], edition: Edition, is_template: bool) -> None:
        super().__init__(cells, edition)
        self.is_template = is_template

    def book(self) -> tuple[Book, list[Problem]]:
        bio, figures = self.labelled("bio", (*BIO, "tier", "posts")), self.labelled("stats", LABELS)
        figures |= {label: bio.pop(label) for label in ("tier", "posts") if label in bio}
        listed = CommandList(self.edition, self.found)
        commands, provisions = listed.read(self.cells, "command"), listed.read(self.cells, "provision")
        tagged = {tag: names[0] for tag, names in listed.tagged.items()}
        hp, ip, slots, shown = (self.number(figures, label) for label in ("hp", "ip", "cd", "adv"))
        shown_dice, weak, resist = (
            self.dice(figures),
            self.terms(figures, "weaknesses"),
            self.terms(figures, "resistances"),
        )
        tallies = self.tallies()
        if not tallies.has_rows:
            self.work_out(tallies, (hp, ip, slots), shown_dice, (weak, resist), commands, provisions, tagged)
        deduction = Deduction(tallies, self.edition, self.found)
        if self.is_template:
            deduction.drop_prefilled(shown_dice, shown, "signature" in tagged or bool(tallies.notes["signature"]))
        dice, increases = deduction.stats(shown_dice)
        free, affinities = deduction.affinities(weak, resist)
        picks = deduction.hp_and_ip(hp, ip) + increases + affinities + deduction.the_rest(commands, provisions, tagged)
        self.keep_notes(tallies, (*commands, *provisions), (*weak, *resist))
        marks, mark_notes = self.marks()
        tier, posts = self.tier(figures, shown or len(picks))
        book = Book(
            name=" ".join(bio.pop("name", "").split()),
            tier=tier,
            posts=posts,
            stats=Stats(*dice.values()),
            free_affinity=free,
            advancements=tuple(sorted(picks, key=lambda each: each.critical)),
            marks=tuple(marks),
            mark_notes=mark_notes,
            style=self.style() or Style(),
            commands=commands,
            provisions=provisions,
        )
        book = self.with_deck(self.with_swap(book), slots, figures.get("deck", ""), listed.tagged.get("deck", []))
        # Parsing holds it to the same limits as a book from anywhere else.
        return parse(msgspec.to_builtins(book) | {"bio": self.bio(bio)}, Book), list(self.found)

    def tallies(self) -> Tallies:
        tallies = Tallies()
        for block, critical in (("advancements", False), ("critical-advancements", True)):
            for line in self.lines(block):
                for row, counts in tallies.read(line, critical, listed=not self.is_template):
                    if counts:
                        self.unread("advancements", row, "Take that advancement by hand.")
                    else:
                        self.notes.append(row)
        return tallies

    def work_out(
        self,
        tallies: Tallies,
        totals: tuple[int | None, int | None, int | None],
        dice: dict[Stat, int],
        affinities: tuple[list[str], list[str]],
        commands: Sequence[Command],
        provisions: Sequence[Command],
        tagged: Mapping[str, str],
    ) -> None:
        """A page that lists no advancements has still spent them on something."""
        (hp, ip, slots), (weak, resist) = totals, affinities
        gains = {"hp": (hp or self.edition.hp) - self.edition.hp, "ip": (ip or self.edition.ip) - self.edition.ip}
        for pool, gain in gains.items():
            tallies.add("hp", False, max(gain, 0) // STEPS[pool], f"{pool} +{STEPS[pool]}")
        own = [each for each in commands if not each.mirage]
        plain, plain_provisions = (sum(not each.mastered for each in made) for made in (own, provisions))
        is_free = self.edition.free_affinity and all(set(side) & set(self.edition.elements) for side in affinities)
        for kind, times in {
            "deck": (slots or STARTING_SLOTS) - STARTING_SLOTS,
            "command": plain - STARTING_COMMANDS,
            "mastered_command": len(own) - plain,
            "provision": plain_provisions - (plain < STARTING_COMMANDS),
            "mastered_provision": len(provisions) - plain_provisions,
            "stat": next((times for times in range(3) if ways_to(dice, times)), 0),
            "affinity": min(len(weak), len(resist)) - is_free,
            "resistance": len(resist) - len(weak),
            "signature": "signature" in tagged,
            "key_item": "key_item" in tagged,
        }.items():
            tallies.add(kind, False, min(times, MOST_TIMES), "")  # type: ignore[arg-type]
        if tallies.counts.total():
            message = "The page lists no advancements, so they are worked out from its totals. Check them."
            self.found.hint("advancements", message, "advancements")

    def keep_notes(self, tallies: Tallies, made: Sequence[Command], terms: Sequence[str]) -> None:
        """What rows say beside their counts, unless it only names things that the book has anyway."""
        known = {*(name_key(each.name) for each in made), *terms}
        for note in (note for notes in tallies.notes.values() for note in notes):
            named = (each.strip() for each in re.split(r"[,/&]|\band\b", note))
            if not all(name_key(each) in known or self.edition.term_id(each) in known for each in named):
                self.notes.append(f"Advancements: {note}")

    def tier(self, figures: Mapping[str, str], advancements: int) -> tuple[Tier, int]:
        posts, words = self.number(figures, "posts"), figures.get("tier", "")
        given = advancements - (posts or 0) // self.edition.posts_per_advancement
        said = next((tier for tier in TIERS if tier in words.lower()), None)
        if words and not said:
            self.unread("tier", f"Tier: {words}", "Choose the tier.")
        if posts is None and (inside := re.search(r"(\d{1,6}) posts", words, re.IGNORECASE)):
            posts = int(inside[1])
        reached: list[Tier] = ["novice", *(tier for tier, number in TIERS.items() if number <= given)]
        enough = next((tier for tier, number in TIERS.items() if number >= given), reached[-1])
        tier = said or (reached[-1] if posts is None else enough)
        is_short = posts is None and advancements > TIERS[tier]
        if not said or is_short:
            lacking = " or ".join(["tier"] * (not said) + ["post count"] * (posts is None))
            message = f"The page shows {advancements} advancements, but no {lacking}. The tier is set to {tier.title()}"
            message += ": enter the post count that earned the rest." if is_short else ". Change it if that is wrong."
            (self.found.error if is_short else self.found.hint)(
                "posts" if is_short else "tier", message, "advancements"
            )
        return tier, posts or 0

    def marks(self) -> tuple[list[str], dict[str, str]]:
        marks: list[str] = []
        notes: dict[str, str] = {}
        for heading, story in grouped(self.cells, ("st-mastery", "st-mastery-details")):
            found, details = RANKED.match(heading.replace("\n", " ")), filled(story)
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

    def with_swap(self, book: Book) -> Book:
        if sum(not each.mastered for each in book.provisions) <= provisions_allowed(book, mastered=False):
            return book
        message = "There is a provision with no advancement, so it is read as swapped for a starting command."
        self.found.hint("starting_provision", message, "provisions")
        return replace(book, starting_provision=True)

    def with_deck(self, book: Book, slots: int | None, line: str, tagged: Sequence[str]) -> Book:
        if slots not in (None, counted := fighter_of(book, self.edition).deck_slots):
            message = f"The page shows {slots} deck slots, and its advancements give {counted}. Check them."
            self.found.error("advancements", message, "deck")
        names = {name_key(each.name): each.name for each in book.commands}
        typed = [each.strip() for each in re.split(r"[,;|/\n]", line) if each.strip()]
        if strays := [each for each in typed if name_key(each) not in names]:
            self.unread("deck", f"Deck: {', '.join(strays)}", "Choose from the book's commands.")
        if deck := tuple(dict.fromkeys(names[key] for key in map(name_key, (*typed, *tagged)) if key in names)):
            return replace(book, deck=deck)
        book = with_deck_filled(book, book.commands, self.edition)
        if len(book.deck) < len(book.commands):
            self.found.hint("deck", "The page names no deck, so it holds the first commands that fit.", "deck")
        return book

    def bio(self, lines: dict[str, str]) -> dict[str, str]:
        for label in [label for label, text in lines.items() if len(text) > NOTE_LENGTH or "\n" in text]:
            self.notes.append(f"{label.title()}: {lines.pop(label)}")
        return lines | {"notes": self.all_notes()}
