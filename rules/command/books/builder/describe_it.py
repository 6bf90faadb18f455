"""The box in which a player describes a command, and the button that builds it from those words."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from rules.command.behaviour import behaviours_of
from rules.command.commands import AnyProperty, Command, Stylish
from rules.command.descriptions import describe_command, list_properties
from rules.command.prices import modes
from rules.command.reader.reading import Context, Reading, read_command
from rules.fields import Field
from rules.forms import Echo, Edit, Edits, Item

HELP = "How it looks in the story. You can also say what it does, as in “Deals HR+2 Fire damage to all enemies”."


def describe_it(path: str, context: Context) -> Iterator[Item]:
    """`context.known` is the command. The row of buttons is there even when empty, so that typing moves nothing."""
    command = context.known or Command()
    yield Field(f"{path}.flavour", "Describe it", "prose", command.flavour, help=HELP)
    reading = read_command(command.flavour, context)
    if not (reading.command.properties or any(each.mark == "unread" for each in reading.passages)):
        yield Edits("From your words", ())
        return
    described = as_described(command, reading.command)
    differs = described.properties and workings(described, context) != workings(command, context)
    hint = "It replaces the properties below." if command.properties else ""
    edits = (Edit("Use what was understood", "put", path, described, hint),) if differs else ()
    yield Edits("From your words", edits, echo=echo_of(reading, described, context))


def as_described(command: Command, read: Command) -> Command:
    """It keeps its name, and any Stylish rules that were built by hand."""
    built = next((each for each in command.properties if isinstance(each, Stylish) and each.rules), Stylish())
    properties: tuple[AnyProperty, ...] = tuple(built if each == Stylish() else each for each in read.properties)
    return replace(command, stat=read.stat, element=read.element, mastered=read.mastered, properties=properties)


def workings(command: Command, context: Context) -> object:
    """The same for two commands that differ only in an order that changes nothing."""
    behaviours = behaviours_of(command, context.edition)
    kinds = [sorted(each.kind for each in mode) for mode in modes(command)]
    return behaviours, kinds, any(each.rolls for each in behaviours) and command.stat, command.element, command.mastered


def echo_of(reading: Reading, command: Command, context: Context) -> Echo:
    listed = (list_properties(list(run)) for _, run in groupby(command.properties, key=lambda each: each.kind))
    tags = (*listed, *["Mastered"] * command.mastered, f"{context.edition.prices.cp(command)} CP")
    return Echo(reading.passages, describe_command(command, context.edition, context.style), tags, reading.unread)
