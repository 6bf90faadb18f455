"""What moving a sheet to another edition changes."""

from msgspec.structs import replace

from rules.command.books.book import Book
from rules.command.books.totals import fighter_of
from rules.command.books.traversal import commands_in, every_property
from rules.command.commands import Essential
from rules.command.editions import V1_0, Edition, needs
from rules.command.fighter import Npc
from rules.command.names import mark_name
from rules.command.terms import Action
from rules.problems import Findings, Problem, Report

# A house's own Marks come after these.
RULEBOOK_MARKS = len(V1_0.marks)


def with_marks_moved(book: Book, source: Edition, target: Edition, found: Findings) -> Book:
    """A renamed Mark keeps its place in the edition's list."""
    pairs = zip(source.marks[:RULEBOOK_MARKS], target.marks, strict=False)
    moved = {old: new for old, new in pairs if old not in target.marks and new not in source.marks}
    for old, new in moved.items():
        if old in book.marks:
            found.hint("marks", f"{mark_name(old)} is {mark_name(new)} in {target.name}, and is renamed.", "marks")
    notes = {moved.get(mark, mark): note for mark, note in book.mark_notes.items()}
    return replace(book, marks=tuple(moved.get(mark, mark) for mark in book.marks), mark_notes=notes)


def newly_wrong(before: Report, after: Report) -> list[Problem]:
    known = {(each.severity, each.path, each.rule) for each in before.problems}
    return [
        each
        for each in after.problems
        if each.severity != "hint" and (each.severity, each.path, each.rule) not in known
    ]


def note_changed_rules(sheet: Book | Npc, source: Edition, target: Edition, found: Findings) -> None:
    """What stays legal and plays differently."""
    fighter = fighter_of(sheet, target)
    for label, terms, old, new in (
        ("weakness", fighter.weak, source.weak, target.weak),
        ("resistance", fighter.resist, source.resistant, target.resistant),
    ):
        for term in sorted(terms & target.conditions.keys()) if old != new else ():
            lands, lifts = needs(new.inflict), needs(new.cleanse)
            message = f"With this {label}, {target.term_name(term)} now lands {lands} and is cleansed {lifts}."
            found.hint("", message, "affinities")
    for path, command in commands_in(sheet):
        for at, each in every_property(command.properties, path):
            condition = getattr(each, "condition", "")
            if isinstance(each, Essential) and plays_differently(each.action, source, target):
                message = f"{command.name} uses {each.action.title()}, which works differently in {target.name}."
                found.hint(at, message, each.action)
            elif now := reworded(condition, source, target):
                verb = "gives" if condition in target.conditions.positive else "inflicts"
                found.hint(at, f"{command.name} {verb} {target.term_name(condition)}, now: {now}", condition)


def reworded(id: str, source: Edition, target: Edition) -> str:
    """What a condition does in the target edition, if both have it and that differs."""
    old, new = source.conditions.get(id), target.conditions.get(id)
    return new.describe("its inflicter") if old and new and old.describe() != new.describe() else ""


def plays_differently(action: Action, source: Edition, target: Edition) -> bool:
    def reading(edition: Edition) -> object:
        return {
            "raid": edition.raid_evades,
            "breach": edition.breach,
            "guard": edition.guard_strips,
            "cover": edition.covers_harmless_attacks,
        }.get(action)

    return action in target.actions and reading(source) != reading(target)
