"""A command book or an NPC sheet, set out for reading."""

from collections.abc import Iterable, Iterator

from rules.command.books.advancements import describe_advancement, runs
from rules.command.books.book import Book
from rules.command.books.totals import earned, fighter_of, slots_of, slots_used
from rules.command.books.traversal import every_command
from rules.command.commands import Command
from rules.command.descriptions import describe_command, list_properties
from rules.command.editions import Edition
from rules.command.fighter import Fighter, Npc
from rules.command.names import mark_name
from rules.command.styles.outline import style_entries
from rules.common.lines import plural
from rules.outline import Entry, Figure, Outline, sections_of

# Its rules run in the order written.
STYLE = "Command Style"
SWAPPED = Entry("starting_provision", "A provision in place of a starting command", rule="provisions")


def outline_book(book: Book, edition: Edition) -> Outline:
    fighter, bio = fighter_of(book, edition), book.bio
    figures = (
        *vitals(fighter),
        Figure("Deck", f"{slots_used(fighter)} of {fighter.deck_slots}"),
        Figure("Advancements", f"{len(book.advancements)} of {earned(book, edition)}"),
        Figure("Posts", str(book.posts)),
    )
    facts = {"role": bio.role, "alignment": bio.alignment, "origin": bio.origin, "notes": bio.notes}
    advancements = (
        Entry(
            f"advancements.{first}",
            describe_advancement(each, edition),
            (f"× {times}",) * (times > 1),
            rule="advancements",
        )
        for first, times, each in runs(book.advancements)
    )
    sections = {
        "About": (Entry(f"bio.{key}", key.title(), flavour=text) for key, text in facts.items() if text),
        **fighting(book, fighter, edition),
        "Marks of Mastery": marks(book, fighter),
        "Advancements": (*[SWAPPED] * book.starting_provision, *advancements),
    }
    subtitle = " · ".join(filter(None, (bio.title, bio.calling, book.tier.title())))
    return Outline(book.name, subtitle, figures, sections_of(sections, STYLE))


def outline_npc(npc: Npc, edition: Edition) -> Outline:
    fighter = fighter_of(npc, edition)
    about = [Entry("notes", "Notes", flavour=npc.notes)] if npc.notes else []
    subtitle = f"{plural(npc.actions, 'action')} a turn · {'can react' if npc.reacts else 'hit at once'}"
    return Outline(
        npc.name, subtitle, vitals(fighter), sections_of({"About": about, **fighting(npc, fighter, edition)}, STYLE)
    )


def vitals(fighter: Fighter) -> tuple[Figure, ...]:
    dice = (Figure(stat.upper(), f"d{sides}") for stat, sides in fighter.stats.dice().items())
    return (Figure("HP", str(fighter.hp)), Figure("IP", str(fighter.ip)), *dice)


def fighting(sheet: Book | Npc, fighter: Fighter, edition: Edition) -> dict[str, Iterable[Entry]]:
    def entries(field: str, commands: Iterable[Command]) -> Iterator[Entry]:
        for place, each in enumerate(commands):
            cp = edition.prices.cp(each)
            tags = command_tags(each, cp, fighter, sheet) if field == "commands" else provision_tags(each, cp, fighter)
            effect = f"{describe_command(each, edition, fighter.style)} Properties: {list_properties(each.properties)}."
            yield Entry(f"{field}.{place}", each.name, tuple(filter(None, tags)), flavour_of(each), effect, field)

    affinities = (("weak", "Weak to", fighter.weak), ("resist", "Resists", fighter.resist))
    return {
        "Affinities": [
            Entry(side, label, effect=", ".join(sorted(map(edition.term_name, terms))), rule="affinities")
            for side, label, terms in affinities
            if terms
        ],
        STYLE: style_entries(sheet.style, edition, "style") if sheet.style else (),
        "Commands": entries("commands", sheet.commands),
        "Provisions": entries("provisions", sheet.provisions),
    }


def flavour_of(command: Command) -> str:
    """Its own, and then that of each temporary command that it grants."""
    _, *granted = (each for _, each in every_command(command, ""))
    return "\n".join(
        filter(None, [command.flavour, *(f"{each.name}: {each.flavour}" for each in granted if each.flavour)])
    )


def command_tags(command: Command, cp: int, fighter: Fighter, sheet: Book | Npc) -> tuple[str, ...]:
    return (
        f"{cp} CP",
        (command.stat or "").upper(),
        (command.element or "").title(),
        "Mastered" * command.mastered,
        "Mirage" * command.mirage,
        "Signature" * (fighter.slots.get(command.name, 2) < slots_of(command)),
        "In deck" * (isinstance(sheet, Book) and command.name in fighter.deck),
    )


def provision_tags(provision: Command, cp: int, fighter: Fighter) -> tuple[str, ...]:
    cost = fighter.ip_cost[provision.name]
    return (
        f"{cost} IP",
        f"d{fighter.provision_die}",
        (provision.element or "").title(),
        "Mastered" * provision.mastered,
        "Key Item" * (cost < cp),
    )


def marks(book: Book, fighter: Fighter) -> Iterator[Entry]:
    for mark, rank in fighter.marks.items():
        notes = book.mark_notes.get(mark, "")
        yield Entry(f"mark_notes.{mark}", mark_name(mark), (f"Rank {rank}",), notes, rule="marks")
