"""The rules for a book's Command Deck and its Mirage Extra Deck."""

from rules.command.books.book import Book
from rules.command.books.checks.commands import called
from rules.command.books.totals import slots_used
from rules.command.editions import Edition
from rules.command.fighter import Fighter
from rules.names import name_key
from rules.problems import Findings


def check_deck(book: Book, fighter: Fighter, edition: Edition, found: Findings) -> None:
    known, seen = {name_key(name) for name in fighter.commands}, set()
    for name in book.deck:
        key = name_key(name)
        if key not in known:
            found.error("deck", f"This book has no command called {name}. Take it out of the deck.", "deck")
        elif key in seen:
            found.error("deck", f"{name} is in the deck twice. Keep it there once.", "deck")
        seen.add(key)
    spare = fighter.deck_slots - slots_used(fighter)
    if spare < 0:
        message = (
            f"The deck takes {slots_used(fighter)} slots and has {fighter.deck_slots}; a Mastered command takes two. "
            "Take a command out, or take the “Deck slot” advancement."
        )
        found.error("deck", message, "deck")
    elif fitting := [
        name
        for name, command in fighter.commands.items()
        if name and name not in fighter.deck and not command.mirage and fighter.slots[name] <= spare
    ]:
        found.hint("deck", f"The deck has room for {fitting[0]}. Only what is in the deck goes into a fight.", "deck")
    if edition.mirage_slots and (used := slots_used(fighter, mirage=True)) > edition.mirage_slots:
        message = f"The Extra Deck takes {used} slots and has {edition.mirage_slots}. Take a Mirage command out."
        found.error("deck", message, "mirage")


def check_mirage(book: Book, edition: Edition, found: Findings) -> None:
    for place, command in enumerate(book.commands):
        if command.mirage and edition.mirage_slots:
            message = f"{called(command)} is a Mirage command, which only a moderator can grant."
            found.judgement(f"commands.{place}.mirage", message, "mirage")
        elif command.mirage:
            message = f"{edition.name} has no Mirage commands. Make this an ordinary command, or remove it."
            found.error(f"commands.{place}.mirage", message, "mirage")
    for place, provision in enumerate(book.provisions):
        if provision.mirage:
            found.error(f"provisions.{place}.mirage", "Only a command can be Mirage. Clear the tag.", "mirage")
