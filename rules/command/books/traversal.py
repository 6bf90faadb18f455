"""Reach every command and property of a sheet, however deeply Versatile and Commanding nest them."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from rules.command.books.book import Book
from rules.command.commands import AnyProperty, Command, Commanding, Stylish, Versatile
from rules.command.fighter import Npc
from rules.command.style_language import Rule
from rules.command.styles.grammar import Home, home_of

AnySheet = TypeVar("AnySheet", bound=Book | Npc)


def every_property(properties: Sequence[AnyProperty], path: str) -> Iterator[tuple[str, AnyProperty]]:
    """A command's own properties, those of its second list included."""
    for place, each in enumerate(properties):
        yield f"{path}.properties.{place}", each
        if isinstance(each, Versatile):
            yield from every_property(each.properties, f"{path}.properties.{place}")


def every_command(command: Command, path: str) -> Iterator[tuple[str, Command]]:
    """It, and the temporary commands that it grants."""
    yield path, command
    for at, each in every_property(command.properties, path):
        if isinstance(each, Commanding) and each.command:
            yield from every_command(each.command, f"{at}.command")


def commands_in(sheet: Book | Npc) -> Iterator[tuple[str, Command]]:
    """Its commands and provisions, the temporary ones too, each with its path."""
    for field, commands in (("commands", sheet.commands), ("provisions", sheet.provisions)):
        for place, command in enumerate(commands):
            yield from every_command(command, f"{field}.{place}")


def properties_in(sheet: Book | Npc) -> Iterator[AnyProperty]:
    return (each for path, command in commands_in(sheet) for _, each in every_property(command.properties, path))


def rules_in(sheet: Book | Npc) -> Iterator[tuple[Rule, Home]]:
    for feature in sheet.style.features if sheet.style else ():
        yield from ((rule, home_of(feature)) for rule in feature.rules)
    for each in properties_in(sheet):
        if isinstance(each, Stylish):
            yield from ((rule, "stylish") for rule in each.rules)


def with_properties(command: Command, change: Callable[[AnyProperty], AnyProperty]) -> Command:
    """The command with `change` made to each property, at every level."""

    def changed(each: AnyProperty) -> AnyProperty:
        if isinstance(each, Versatile):
            each = Versatile(tuple(map(changed, each.properties)))
        elif isinstance(each, Commanding) and each.command:
            each = Commanding(with_properties(each.command, change))
        return change(each)

    return replace(command, properties=tuple(map(changed, command.properties)))


def with_commands(command: Command, change: Callable[[Command], Command]) -> Command:
    """The command with `change` made to it and to each temporary command inside it."""

    def changed(each: AnyProperty) -> AnyProperty:
        return Commanding(change(each.command)) if isinstance(each, Commanding) and each.command else each

    return change(with_properties(command, changed))


def with_each_command(sheet: AnySheet, change: Callable[[Command], Command]) -> AnySheet:
    """The sheet with `change` made to each of its own commands and provisions."""
    return replace(sheet, commands=tuple(map(change, sheet.commands)), provisions=tuple(map(change, sheet.provisions)))


def with_stylish_rules(command: Command, change: Callable[[Rule], Rule]) -> Command:
    def changed(each: AnyProperty) -> AnyProperty:
        return Stylish(tuple(map(change, each.rules))) if isinstance(each, Stylish) else each

    return with_properties(command, changed)


def with_rules(sheet: AnySheet, change: Callable[[Rule], Rule]) -> AnySheet:
    """The sheet with `change` made to each rule of its style and of its Stylish properties."""
    if style := sheet.style:
        features = tuple(replace(each, rules=tuple(map(change, each.rules))) for each in style.features)
        sheet = replace(sheet, style=replace(style, features=features))
    return with_each_command(sheet, lambda command: with_stylish_rules(command, change))
