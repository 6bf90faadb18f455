"""What a sheet works out to, with every advancement counted in."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from rules.command.books.advancements import ADVANCEMENTS_PER_MARK, LARGEST_STAT, TIERS
from rules.command.books.book import AdvancementType, Book
from rules.command.books.renames import renamed, with_references
from rules.command.books.traversal import AnySheet, properties_in, with_commands
from rules.command.commands import Command, Empowering, Hindering
from rules.command.editions import Edition
from rules.command.fighter import Fighter, Npc, Stats
from rules.command.terms import DIE_SIZES
from rules.names import name_key

STARTING_SLOTS = 2
STARTING_COMMANDS = 2
STARTING_STYLE_POINTS = 3


def earned(book: Book, edition: Edition) -> int:
    return TIERS[book.tier] + book.posts // edition.posts_per_advancement


def marks_earned(book: Book, edition: Edition) -> int:
    return earned(book, edition) // ADVANCEMENTS_PER_MARK


def taken(book: Book, kind: AdvancementType) -> int:
    return [each.type for each in book.advancements].count(kind)


def style_points(book: Book) -> int:
    return STARTING_STYLE_POINTS + taken(book, "style")


def commands_allowed(book: Book, mastered: bool) -> int:
    if mastered:
        return taken(book, "mastered_command")
    return STARTING_COMMANDS - book.starting_provision + taken(book, "command")


def provisions_allowed(book: Book, mastered: bool) -> int:
    return taken(book, "mastered_provision") if mastered else book.starting_provision + taken(book, "provision")


def slots_of(command: Command) -> int:
    return 2 if command.mastered else 1


def slots_used(fighter: Fighter, mirage: bool = False) -> int:
    return fighter.slots_for(fighter.deck, mirage)


def with_style_spellings(sheet: AnySheet) -> AnySheet:
    """A fight knows a custom condition by its exact name, and a command may spell it in another letter case."""
    names = {name_key(name): name for name in sheet.style.conditions} if sheet.style else {}
    if not names:
        return sheet
    spelt = {each.condition for each in properties_in(sheet) if isinstance(each, Empowering | Hindering)}
    return with_references(sheet, names, {}) if any(renamed(name, names) != name for name in spelt) else sheet


def fighter_of(sheet: Book | Npc, edition: Edition) -> Fighter:
    sheet = with_style_spellings(sheet)
    return npc_fighter(sheet, edition) if isinstance(sheet, Npc) else book_fighter(sheet, edition)


def npc_fighter(npc: Npc, edition: Edition) -> Fighter:
    def with_a_stat(command: Command) -> Command:
        """Its best, where it names none. A fight ignores the stat of a command that rolls nothing."""
        return command if command.stat else replace(command, stat=npc.stats.best)

    slots = {command.name: slots_of(command) for command in npc.commands}
    return Fighter(
        hp=npc.hp,
        ip=npc.ip,
        stats=npc.stats,
        weak=frozenset(npc.weak),
        resist=frozenset(npc.resist),
        actions=npc.actions,
        reacts=npc.reacts,
        commands={command.name: with_commands(command, with_a_stat) for command in npc.commands},
        deck=tuple(slots),
        slots=slots,
        deck_slots=sum(slots.values()),
        provisions={each.name: replace(with_commands(each, with_a_stat), stat=None) for each in npc.provisions},
        ip_cost={provision.name: edition.prices.cp(provision) for provision in npc.provisions},
        style=npc.style,
    )


def book_fighter(book: Book, edition: Edition) -> Fighter:
    hp, ip, deck_slots, provision_die = edition.hp, edition.ip, STARTING_SLOTS, 6
    dice = book.stats.dice()
    weak, resist = {book.free_affinity.weak}, {book.free_affinity.resist}
    signatures, key_items = set(), set()
    for each in book.advancements:
        match each.type:
            case "hp":
                hp += 10 if each.critical else 5
            case "ip":
                ip += 2 if each.critical else 1
            case "deck":
                deck_slots += 1
            case "stat" if each.stat and dice[each.stat] < LARGEST_STAT:
                dice[each.stat] += 2
            case "affinity" | "resistance":
                weak.add(each.weak)
                resist.add(each.resist)
            case "provision_die":
                provision_die = 8
            case "signature":
                signatures.add(name_key(each.name))
            case "key_item":
                key_items.add(name_key(each.name))
    commands = {name_key(command.name): command for command in book.commands}
    return Fighter(
        hp=hp,
        ip=ip,
        stats=Stats(*dice.values()),
        weak=frozenset(weak - {""}),
        resist=frozenset(resist - {""}),
        commands={command.name: command for command in commands.values()},
        deck=tuple(commands[key].name for key in dict.fromkeys(map(name_key, book.deck)) if key in commands),
        slots={command.name: slots_of(command) - (key in signatures) for key, command in commands.items()},
        deck_slots=deck_slots,
        provisions={provision.name: provision for provision in book.provisions},
        ip_cost={
            each.name: max(0, edition.prices.cp(each) - (name_key(each.name) in key_items)) for each in book.provisions
        },
        provision_die=provision_die,
        style=book.style,
        marks=dict(Counter(book.marks)),
    )


def totals_of(sheet: Book | Npc, fighter: Fighter, edition: Edition) -> dict[str, Any]:
    totals: dict[str, Any] = {"hp": fighter.hp, "ip": fighter.ip, "deck_slots": fighter.deck_slots}
    if isinstance(sheet, Book):
        totals |= {
            "advancements": earned(sheet, edition),
            "marks": marks_earned(sheet, edition),
            "style_points": style_points(sheet),
        }
    return totals | {
        "stats": fighter.stats.dice(),
        "cp": {command.name: edition.prices.cp(command) for command in (*sheet.provisions, *sheet.commands)},
        "ip_cost": fighter.ip_cost,
    }


def die_for(command: Command, fighter: Fighter, provision: bool) -> int | None:
    """None until it has a real die to roll."""
    sides = fighter.provision_die if provision else command.stat and fighter.stats.die(command.stat)
    return sides if isinstance(sides, int) and sides in DIE_SIZES else None


def with_deck_filled(book: Book, commands: Iterable[Command], edition: Edition) -> Book:
    """Each of these joins the deck if there is room for it."""
    for command in commands:
        fighter = fighter_of(book, edition)
        room = (edition.mirage_slots if command.mirage else fighter.deck_slots) - slots_used(fighter, command.mirage)
        if command.name and command.name not in fighter.deck and fighter.slots.get(command.name, 2) <= room:
            book = replace(book, deck=(*book.deck, command.name))
    return book
