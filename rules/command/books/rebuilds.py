"""What a revision takes away from an approved book, which makes it a rebuild."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.command.books.advancements import TIERS, describe_advancement
from rules.command.books.book import Advancement, Affinity, Book
from rules.command.books.renames import with_references
from rules.command.books.traversal import commands_in, with_commands, with_rules
from rules.command.commands import Command
from rules.command.editions import Edition
from rules.command.names import dice_text, mark_name
from rules.command.style_language import Feature, Resource
from rules.names import name_key


def rebuilt(approved: Book, revised: Book, edition: Edition) -> list[str]:
    """Names, prose, the post count and the deck are free to change."""
    approved, revised = without_names(approved), without_names(revised)
    changes = []
    if approved.tier != revised.tier:
        more = "more" if TIERS[revised.tier] > TIERS[approved.tier] else "fewer"
        changes.append(f"The tier was {approved.tier.title()} and is {revised.tier.title()}, for {more} advancements.")
    if approved.stats != revised.stats:
        before, after = (dice_text(book.stats.dice().values()) for book in (approved, revised))
        changes.append(f"STR, MAG, DEF and AGL started as {before} and now start as {after}.")
    if (free := approved.free_affinity) not in (Affinity(), revised.free_affinity):
        weak, resist = edition.term_name(free.weak), edition.term_name(free.resist)
        changes.append(f"The free pair is no longer weak to {weak}, resists {resist}.")
    if approved.starting_provision and not revised.starting_provision:
        changes.append("The starting provision is swapped back for a command.")
    renames: dict[str, str] = {}
    changes += lost_commands(approved.commands, revised.commands, renames)
    changes += lost_commands(approved.provisions, revised.provisions, renames)
    for taken, times in (picks(approved, renames) - picks(revised, {})).items():
        what = next(
            describe_advancement(each, edition) for each in approved.advancements if pick(each, renames) == taken
        )
        changes.append(f"An advancement is given up: {what}{f' × {times}' if times > 1 else ''}.")
    changes += (
        f"A rank of {mark_name(mark)} is given up." for mark in Counter(approved.marks) - Counter(revised.marks)
    )
    return changes + list(lost_features(approved, revised))


def without_names(book: Book) -> Book:
    """With stand-ins wherever it refers to its own names, so that a new name makes no difference."""
    custom = book.style.conditions if book.style else {}
    conditions = {name_key(name): f"custom {feature.kind}" for name, feature in custom.items()}
    commands = {name_key(each.name): path for path, each in commands_in(book)}
    return with_rules(with_references(book, conditions, commands), lambda rule: replace(rule, name=""))


def mechanics_of(command: Command) -> Command:
    return with_commands(command, lambda each: replace(each, name="", flavour="", known_as=""))


def mechanics_of_feature(feature: Feature) -> Feature:
    return replace(feature, name="", resource=Resource(start=feature.resource.start, maximum=feature.resource.top))


def pick(taken: Advancement, renames: dict[str, str]) -> Advancement:
    return replace(taken, name=renames.get(name_key(taken.name), name_key(taken.name)))


def picks(book: Book, renames: dict[str, str]) -> Counter[Advancement]:
    return Counter(pick(each, renames) for each in book.advancements)


def lost_commands(before: Sequence[Command], after: Sequence[Command], renames: dict[str, str]) -> Iterator[str]:
    """One that does the same under a new name is only reworded, and is noted in `renames`."""
    now = {name_key(each.name): mechanics_of(each) for each in after}
    earlier = {name_key(each.name) for each in before}
    newcomers = {key: does for key, does in now.items() if key not in earlier}
    for command in before:
        key, did = name_key(command.name), mechanics_of(command)
        if now.get(key) == did:
            continue
        if heir := next((name for name, does in newcomers.items() if does == did), None):
            renames[key] = heir
            del newcomers[heir]
        else:
            yield f"{command.name} {'works differently' if key in now else 'is removed'}."


def lost_features(approved: Book, revised: Book) -> Iterator[str]:
    kept = [mechanics_of_feature(each) for each in (revised.style.features if revised.style else ())]
    for place, feature in enumerate(approved.style.features if approved.style else (), 1):
        if (did := mechanics_of_feature(feature)) in kept:
            kept.remove(did)
        else:
            yield f"The style's feature {feature.name or place} is changed or removed."
