"""What names a command or a custom condition keeps to that very one, whatever is typed in its name.

`marked` writes each one's handle on it before an edit, so that the handle goes wherever the edit moves it.
`with_names_followed` reads the handles afterwards, and leaves one only where the name cannot yet take its place.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from rules.command.books.book import Book
from rules.command.books.renames import Renames, names_own_command, renamed, with_references
from rules.command.books.traversal import AnySheet, rules_in, with_commands, with_each_command
from rules.command.commands import Command
from rules.command.editions import Edition
from rules.command.fighter import Npc
from rules.command.provisions import GENERIC
from rules.command.style_language import Feature, NameIs
from rules.command.styles.faults import is_reserved
from rules.handles import Named, handles_for, renames
from rules.names import name_key

Entry = TypeVar("Entry", Command, Feature)


def marked(sheet: AnySheet, edition: Edition) -> AnySheet:
    return with_handles(sheet, command_handles(sheet), condition_handles(sheet, edition), keep=True)


def with_names_followed(before: AnySheet, after: AnySheet, edition: Edition) -> AnySheet:
    """`before` is the marked sheet, and `after` is what an edit made of it."""
    commands, conditions = command_handles(after), condition_handles(after, edition)
    new_commands = renames(as_named(commands_of(after)), commands, name_key)
    new_conditions = renames(as_named(conditions_of(after)), conditions, name_key)
    removed = handle_keys(before) - handle_keys(after)
    sheet = with_handles(after, commands, conditions, keep=False)
    if new_commands or new_conditions:
        sheet = with_references(sheet, new_conditions, new_commands)
    if isinstance(sheet, Book):
        return with_picks_renamed(sheet, new_commands | dict.fromkeys(removed, ""))  # type: ignore[return-value]
    return sheet


def with_picks_renamed(book: Book, names: Renames) -> Book:
    """The deck, the Signature command and the Key Item."""
    advancements = (replace(each, name=renamed(each.name, names)) if each.name else each for each in book.advancements)
    deck = filter(None, (renamed(name, names) for name in book.deck))
    return replace(book, advancements=tuple(advancements), deck=tuple(deck))


def with_all_commands(sheet: AnySheet, change: Callable[[Command], Command]) -> AnySheet:
    return with_each_command(sheet, lambda outer: with_commands(outer, change))


def commands_of(sheet: Book | Npc) -> list[Command]:
    """In the order in which `with_all_commands` meets them."""
    found: list[Command] = []

    def note(command: Command) -> Command:
        found.append(command)
        return command

    with_all_commands(sheet, note)
    return found


def conditions_of(sheet: Book | Npc) -> list[Feature]:
    return [each for each in sheet.style.features if each.is_condition] if sheet.style else []


def as_named(entries: Sequence[Command | Feature]) -> list[Named]:
    return [Named(each.name, each.known_as) for each in entries]


def handle_keys(sheet: Book | Npc) -> set[str]:
    return {name_key(each.known_as) for each in commands_of(sheet) if each.known_as}


def condition_handles(sheet: Book | Npc, edition: Edition) -> list[str]:
    conditions = conditions_of(sheet)
    reserved = (each.name for each in conditions if is_reserved(each.name, edition))
    return handles_for(as_named(conditions), name_key, reserved)


def command_handles(sheet: Book | Npc) -> list[str]:
    commands = commands_of(sheet)
    firsts = list(first_copies(sheet, commands))
    distinct = sorted(set(firsts))
    held = {name_key(each.known_as or each.name) for each in commands}
    generic = (name for name in generic_names_in_rules(sheet) if name_key(name) not in held)
    handles = handles_for(as_named([commands[place] for place in distinct]), name_key, generic)
    by_place = dict(zip(distinct, handles, strict=True))
    return [by_place[place] for place in firsts]


def first_copies(sheet: Book | Npc, commands: Sequence[Command]) -> Iterator[int]:
    """Each one's own place, except that the copies of a command that an NPC reaches in two ways count as one."""
    own = Counter(name_key(each.name) for each in (*sheet.commands, *sheet.provisions))
    seen: dict[Command, int] = {}
    for place, each in enumerate(commands):
        may_share = isinstance(sheet, Npc) and each.name and own[name_key(each.name)] <= 1
        yield seen.setdefault(replace(each, known_as=""), place) if may_share else place


def generic_names_in_rules(sheet: Book | Npc) -> list[str]:
    tests = (test for rule, _ in rules_in(sheet) if names_own_command(rule) for test in rule.ifs)
    asked = {name_key(test.name) for test in tests if isinstance(test, NameIs)}
    return [each.name for each in GENERIC.values() if name_key(each.name) in asked]


def with_handles(sheet: AnySheet, commands: Sequence[str], conditions: Sequence[str], keep: bool) -> AnySheet:
    """Without `keep`, a handle that is the entry's own name is left off."""

    def holding(entry: Entry, handle: str) -> Entry:
        return replace(entry, known_as=handle if keep or handle != entry.name else "")

    for_command, for_condition = iter(commands), iter(conditions)
    sheet = with_all_commands(sheet, lambda each: holding(each, next(for_command)))
    if style := sheet.style:
        features = (holding(each, next(for_condition) if each.is_condition else "") for each in style.features)
        sheet = replace(sheet, style=replace(style, features=tuple(features)))
    return sheet
