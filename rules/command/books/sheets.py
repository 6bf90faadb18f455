"""The Command System's two kinds of sheet, as every game offers them."""

from collections.abc import Callable, Sequence
from functools import cached_property

from rules.command.books import edition_changes, examples, rebuilds
from rules.command.books.bestiary import ENEMIES
from rules.command.books.book import Book
from rules.command.books.builder import book_form, edit_effects, npc_form
from rules.command.books.checks.sheets import check_book, check_npc
from rules.command.books.fitting import made_legal
from rules.command.books.forum_posts.book import read_books
from rules.command.books.immunities import immunity_problems, with_immunities
from rules.command.books.outline import outline_book, outline_npc
from rules.command.editions import Edition
from rules.command.fighter import Npc
from rules.command.style_language import Style
from rules.common.sheet_triggers import SheetTrigger
from rules.forms import Item, Page
from rules.outline import Outline
from rules.problems import Findings, Problem, Refusal, Report
from rules.system import Sheets
from rules.triggers.checks import sheet_problems
from rules.triggers.wording import with_triggers


class CommandBooks(Sheets[Book]):
    type = Book
    noun = "command book"

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.posts_per_advancement = edition.posts_per_advancement

    def blank(self, name: str) -> Book:
        return Book(name=name.strip() or "New character", style=Style())

    def check(self, sheet: Book) -> Report:
        return check_book(sheet, self.edition)

    def outline(self, sheet: Book) -> Outline:
        return outline_book(sheet, self.edition)

    def pages(self, sheet: Book) -> Sequence[Page]:
        return book_form.PAGES

    def form(self, sheet: Book, page: str) -> Sequence[Item]:
        if page not in book_form.FORMS:
            raise Refusal(f"The builder has no such page. Choose from {', '.join(book_form.FORMS)}.")
        return list(book_form.FORMS[page](sheet, self.edition))

    def edit(self, sheet: Book, path: str, change: Callable[[Book], Book]) -> Book:
        return edit_effects.edit_book(sheet, path, change, self.edition)

    def rebuilt(self, approved: Book, revised: Book) -> list[str]:
        return rebuilds.rebuilt(approved, revised, self.edition)

    def grants(self, sheet: Book) -> list[str]:
        return [f"The Mirage command {each.name}" for each in sheet.commands if each.mirage]

    def adopt(self, sheet: Book, source: Sheets[Book]) -> tuple[Book, list[Problem]]:
        assert isinstance(source, CommandBooks)
        found = Findings()
        moved = edition_changes.with_marks_moved(sheet, source.edition, self.edition, found)
        edition_changes.note_changed_rules(moved, source.edition, self.edition, found)
        return moved, [*edition_changes.newly_wrong(source.check(sheet), self.check(moved)), *found]

    def read_page(self, html: str) -> list[tuple[Book, list[Problem]]]:
        return read_books(html, self.edition)

    def examples(self) -> Sequence[Book]:
        return self.legal_examples

    @cached_property
    def legal_examples(self) -> tuple[Book, ...]:
        return made_legal(examples.CHARACTERS, self.check)


class CommandNpcs(Sheets[Npc]):
    type = Npc
    noun = "enemy"

    def __init__(self, edition: Edition) -> None:
        self.edition = edition

    def blank(self, name: str) -> Npc:
        return Npc(name=name.strip() or "New enemy")

    def check(self, sheet: Npc) -> Report:
        report = check_npc(sheet, self.edition)
        report.problems += immunity_problems(sheet, self.edition)
        if sheet.triggers or sheet.forms:
            report.problems += sheet_problems(self.game, sheet)
        return report

    def triggers(self, sheet: Npc) -> Sequence[SheetTrigger]:
        return sheet.triggers

    def forms(self, sheet: Npc) -> Sequence[Npc]:
        return sheet.forms

    def outline(self, sheet: Npc) -> Outline:
        outline = with_immunities(sheet, self.edition, outline_npc(sheet, self.edition))
        return with_triggers(self.game, sheet, outline) if sheet.triggers or sheet.forms else outline

    def pages(self, sheet: Npc) -> Sequence[Page]:
        return (npc_form.PAGE,)

    def form(self, sheet: Npc, page: str) -> Sequence[Item]:
        return list(npc_form.npc_page(sheet, self.edition))

    def edit(self, sheet: Npc, path: str, change: Callable[[Npc], Npc]) -> Npc:
        return edit_effects.edit_sheet(sheet, path, change, self.edition)

    def adopt(self, sheet: Npc, source: Sheets[Npc]) -> tuple[Npc, list[Problem]]:
        assert isinstance(source, CommandNpcs)
        found = Findings()
        edition_changes.note_changed_rules(sheet, source.edition, self.edition, found)
        return sheet, [*edition_changes.newly_wrong(source.check(sheet), self.check(sheet)), *found]

    def examples(self) -> Sequence[Npc]:
        return self.legal_examples

    @cached_property
    def legal_examples(self) -> tuple[Npc, ...]:
        return made_legal(ENEMIES, self.check)
