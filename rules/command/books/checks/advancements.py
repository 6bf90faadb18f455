"""The rules for a book's advancements and Marks."""

from collections import Counter

from rules.command.books.advancements import (
    ADVANCEMENTS_PER_MARK,
    BASIC_BEFORE_CRITICAL,
    DETAILS,
    LARGEST_STAT,
    Line,
    label_of,
    line_of,
)
from rules.command.books.book import Advancement, Book
from rules.command.books.totals import earned, marks_earned
from rules.command.editions import Edition
from rules.command.names import mark_name
from rules.common.lines import plural, spell_list
from rules.names import name_key
from rules.problems import Findings


def check_advancements(book: Book, edition: Edition, found: Findings) -> None:
    spare = earned(book, edition) - len(book.advancements)
    if spare < 0:
        message = (
            f"{len(book.advancements)} advancements are taken and {earned(book, edition)} earned: the tier's, and one "
            f"for every {edition.posts_per_advancement} posts. Remove {-spare}, or correct the tier or the post count."
        )
        found.error("advancements", message, "advancements")
    elif spare:
        found.hint("advancements", f"You have {plural(spare, 'advancement')} left to take.", "advancements")
    counts: Counter[Line] = Counter()
    dice = book.stats.dice()
    for place, each in enumerate(book.advancements):
        line = line_of(each)
        if line:
            counts[line] += 1
        if fault := fault_in(each, place, counts, edition):
            found.error(f"advancements.{place}", fault, "advancements")
        if each.type in DETAILS or each.stat or each.weak or each.resist or each.name:
            check_details(book, each, f"advancements.{place}", found)
        if each.type == "stat" and each.stat:
            if dice[each.stat] >= LARGEST_STAT:
                message = f"{each.stat.upper()} is already a d{LARGEST_STAT}, the limit. Choose another stat."
                found.error(f"advancements.{place}.stat", message, "stats")
            dice[each.stat] += 2


def fault_in(taken: Advancement, place: int, counts: Counter[Line], edition: Edition) -> str:
    line = line_of(taken)
    if line is None:
        kind = "basic" if taken.critical else "critical"
        return f"{label_of(taken)} is only a {kind} advancement. Remove this one and take it as {kind}."
    if taken.critical and taken.type not in line.offered(edition):
        return f"{edition.name} has no {label_of(taken)} advancement. Remove it."
    if taken.critical and place < BASIC_BEFORE_CRITICAL:
        return (
            f"This is pick {place + 1}, and a critical advancement needs {BASIC_BEFORE_CRITICAL} others before it. "
            "Take more basic advancements, or remove this one."
        )
    if counts[line] > line.cap:
        labels = line.offered(edition).values()
        shared = " between them" if len(labels) > 1 else ""
        kind = "critical" if taken.critical else "basic"
        return f"The {kind} cap on {spell_list(labels)} is {line.cap}{shared}. Remove this one."
    return ""


def check_details(book: Book, taken: Advancement, path: str, found: Findings) -> None:
    wanted = DETAILS.get(taken.type, ())
    for field in ("stat", "weak", "resist", "name"):
        if getattr(taken, field) and field not in wanted:
            found.error(path, f"{label_of(taken)} takes no “{field}”. Remove it and take it again.", "advancements")
    if taken.type == "stat" and not taken.stat:
        found.error(f"{path}.stat", "Choose the stat that goes up.", "stats")
    if "name" in wanted:
        noun, among = ("command", book.commands) if taken.type == "signature" else ("provision", book.provisions)
        if not taken.name.strip() or name_key(taken.name) not in (name_key(each.name) for each in among):
            cause = f"This book has no {noun} called {taken.name}. " if taken.name.strip() else ""
            found.error(f"{path}.name", f"{cause}Choose one of your own {noun}s as the {label_of(taken)}.", f"{noun}s")


def check_marks(book: Book, edition: Edition, found: Findings) -> None:
    for place, mark in enumerate(book.marks):
        if mark not in edition.marks:
            known = spell_list(map(mark_name, edition.marks), "or")
            found.error(f"marks.{place}", f"{edition.name} has no Mark “{mark}”. Choose {known}.", "marks")
    spare = marks_earned(book, edition) - len(book.marks)
    if spare < 0:
        message = (
            f"{len(book.marks)} Marks are taken and {marks_earned(book, edition)} earned, one for every "
            f"{ADVANCEMENTS_PER_MARK} advancements. Remove {-spare}."
        )
        found.error("marks", message, "marks")
    elif spare:
        found.hint("marks", f"You have {plural(spare, 'Mark')} of Mastery left to choose.", "marks")
