"""A fight calls commands and provisions by name, so each needs a name of its own."""

from collections import Counter
from collections.abc import Iterable

from rules.command.books.book import Book
from rules.command.books.traversal import commands_in
from rules.command.commands import Command
from rules.command.editions import Edition
from rules.command.fighter import Npc
from rules.names import name_key, named
from rules.problems import Findings


def check_names(sheet: Book | Npc, edition: Edition, found: Findings) -> None:
    if not sheet.name:
        found.error("name", "This character has no name. Give it one.")
    seen: dict[str, Command] = {}
    names = Counter(name_key(command.name) for _, command in commands_in(sheet))
    for path, command in commands_in(sheet):
        key = name_key(command.name)
        if not key:
            found.error(f"{path}.name", "This has no name. Give it one.", "commands")
        elif key in seen and not (isinstance(sheet, Npc) and is_shared(command, seen[key], path, sheet.commands)):
            found.error(f"{path}.name", f"Something else here is called {command.name}. Rename one.", "commands")
        elif command.known_as and names[key] == 1:
            message = f"A style rule uses the name {command.name} for something else. Give this another name."
            found.error(f"{path}.name", message, "commands")
        seen.setdefault(key, command)
    for place, provision in enumerate(sheet.provisions):
        if generic := named(provision.name, (each.name for each in edition.generics.values())):
            message = f"{generic} is a generic provision, which everyone has already. Give this one another name."
            found.error(f"provisions.{place}.name", message, "provisions")


def is_shared(command: Command, earlier: Command, path: str, deck: Iterable[Command]) -> bool:
    """An NPC may reach the very same command in two ways, as when two summons grant it."""
    own = [each for each in deck if name_key(each.name) == name_key(command.name)]
    return command == earlier and len(own) <= 1 and (path.startswith("commands.") or path.endswith(".command"))
