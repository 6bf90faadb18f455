"""What a revision of an approved book takes away, and what moving a sheet to another edition changes."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.command.books.advancements import TIERS, describe_advancement
from rules.command.books.book import Advancement, Affinity, Book
from rules.command.books.check_sheets import dice_text
from rules.command.books.findings import Findings
from rules.command.books.renaming import mechanics_of, mechanics_of_feature
from rules.command.books.totals import fighter_of
from rules.command.books.walking import every_command, every_property
from rules.command.commands import Command, Essential
from rules.command.editions import ALWAYS, Edition
from rules.command.fighter import Npc
from rules.command.spelling import mark_name, name_key, term_name
from rules.command.terms import CONDITIONS, Action
from rules.problems import Problem, Report


def rebuilt(approved: Book, revised: Book) -> list[str]:
    """Names, prose, the post count and the deck are free to change."""
    changes = []
    if approved.tier != revised.tier:
        more = "more" if TIERS[revised.tier] > TIERS[approved.tier] else "fewer"
        changes.append(f"The tier was {approved.tier.title()} and is {revised.tier.title()}, for {more} advancements.")
    if approved.stats != revised.stats:
        before, after = (dice_text(book.stats.dice().values()) for book in (approved, revised))
        changes.append(f"STR, MAG, DEF and AGL started as {before} and now start as {after}.")
    if (free := approved.free_affinity) not in (Affinity(), revised.free_affinity):
        changes.append(f"The free pair is no longer weak to {term_name(free.weak)}, resists {term_name(free.resist)}.")
    if approved.starting_provision and not revised.starting_provision:
        changes.append("The starting provision is swapped back for a command.")
    renames: dict[str, str] = {}
    changes += lost_commands(approved, approved.commands, revised, revised.commands, renames)
    changes += lost_commands(approved, approved.provisions, revised, revised.provisions, renames)
    for taken, times in (picks(approved, renames) - picks(revised, {})).items():
        what = next(describe_advancement(each) for each in approved.advancements if pick(each, renames) == taken)
        changes.append(f"An advancement is given up: {what}{f' × {times}' if times > 1 else ''}.")
    changes += (
        f"A rank of {mark_name(mark)} is given up." for mark in Counter(approved.marks) - Counter(revised.marks)
    )
    return changes + list(lost_features(approved, revised))


def pick(taken: Advancement, renames: dict[str, str]) -> Advancement:
    return replace(taken, name=renames.get(name_key(taken.name), name_key(taken.name)))


def picks(book: Book, renames: dict[str, str]) -> Counter[Advancement]:
    return Counter(pick(each, renames) for each in book.advancements)


def lost_commands(
    approved: Book, before: Sequence[Command], revised: Book, after: Sequence[Command], renames: dict[str, str]
) -> Iterator[str]:
    """One that does the same under a new name is only reworded, and is noted in `renames`."""
    now = {name_key(each.name): mechanics_of(each, revised) for each in after}
    earlier = {name_key(each.name) for each in before}
    newcomers = {key: does for key, does in now.items() if key not in earlier}
    for command in before:
        key, did = name_key(command.name), mechanics_of(command, approved)
        if now.get(key) == did:
            continue
        if heir := next((name for name, does in newcomers.items() if does == did), None):
            renames[key] = heir
            del newcomers[heir]
        else:
            yield f"{command.name} {'works differently' if key in now else 'is removed'}."


def lost_features(approved: Book, revised: Book) -> Iterator[str]:
    kept = [mechanics_of_feature(each, revised) for each in (revised.style.features if revised.style else ())]
    for place, feature in enumerate(approved.style.features if approved.style else (), 1):
        if (did := mechanics_of_feature(feature, approved)) in kept:
            kept.remove(did)
        else:
            yield f"The style's feature {feature.name or place} is changed or removed."


def with_marks_moved(book: Book, source: Edition, target: Edition, found: Findings) -> Book:
    """A renamed Mark keeps its place in the edition's list."""
    pairs = zip(source.marks, target.marks, strict=False)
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
    fighter = fighter_of(sheet)
    for label, terms, old, new in (
        ("weakness", fighter.weak, source.weak, target.weak),
        ("resistance", fighter.resist, source.resistant, target.resistant),
    ):
        for term in sorted(terms & CONDITIONS.keys()) if old != new else ():
            inflict, cleanse = (
                "any roll" if need == ALWAYS else f"{need} or more" for need in (new.inflict, new.cleanse)
            )
            message = f"With this {label}, {term_name(term)} now lands on {inflict} and is cleansed on {cleanse}."
            found.hint("", message, "affinities")
    for field, commands in (("commands", sheet.commands), ("provisions", sheet.provisions)):
        for place, outer in enumerate(commands):
            for path, command in every_command(outer, f"{field}.{place}"):
                for at, each in every_property(command.properties, path):
                    condition = getattr(each, "condition", "")
                    if isinstance(each, Essential) and plays_differently(each.action, source, target):
                        message = (
                            f"{command.name} uses {each.action.title()}, which works differently in {target.name}."
                        )
                        found.hint(at, message, each.action)
                    elif condition in ("berserk", "panic") and getattr(source, condition) != getattr(target, condition):
                        now = getattr(target, condition).format(inflicter="its inflicter")
                        found.hint(at, f"{command.name} inflicts {term_name(condition)}, now: {now}", condition)


def plays_differently(action: Action, source: Edition, target: Edition) -> bool:
    def reading(edition: Edition) -> object:
        return {
            "raid": edition.raid_evades,
            "breach": edition.breach,
            "guard": edition.guard_strips,
            "cover": edition.covers_harmless_attacks,
        }.get(action)

    return action in target.actions and reading(source) != reading(target)
