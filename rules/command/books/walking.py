"""Reach every command and property of a sheet, however deeply Versatile and Commanding nest them."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from rules.command.books.book import Book
from rules.command.commands import AnyProperty, Command, Commanding, Versatile
from rules.command.fighter import Npc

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
