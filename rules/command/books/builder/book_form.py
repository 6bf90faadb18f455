"""The command book builder, page by page."""

from collections.abc import Callable, Iterator

from rules.command.books.advancements import SCHEMES, TIERS, scheme_of
from rules.command.books.book import Book
from rules.command.books.builder.advancement_form import advancements_page, marks_page, naming_fields
from rules.command.books.builder.command_form import NONE, CommandForm, element_choices, pick
from rules.command.books.totals import commands_allowed, fighter_of, provisions_allowed, slots_used, style_points
from rules.command.commands import Command
from rules.command.descriptions import describe_command
from rules.command.editions import Edition
from rules.command.fighter import Stats
from rules.command.names import dice_text, stat_label
from rules.command.style_language import Style
from rules.command.styles.style_form import style_form
from rules.common.lines import plural, spell_list
from rules.fields import Choice, Field
from rules.forms import Edit, Edits, Group, Item, Page
from rules.limits import NUMBER

PAGES = (
    Page("character", "Character", ("name", "bio", "tier", "posts", "stats", "free_affinity")),
    Page("advancements", "Advancements", ("advancements",)),
    Page("style", "Style", ("style",)),
    Page("commands", "Commands", ("commands",)),
    Page("provisions", "Provisions", ("provisions", "starting_provision")),
    Page("deck", "Deck", ("deck",)),
    Page("marks", "Marks", ("marks", "mark_notes")),
)


def character_page(book: Book, edition: Edition) -> Iterator[Item]:
    yield Field("name", "Name", "text", book.name)
    tiers = tuple(Choice(tier, tier.title(), f"{number} advancements") for tier, number in TIERS.items())
    yield Field("tier", "Origin tier", "one", book.tier, tiers, "How seasoned they are when their story starts.")
    help = (
        f"All of this character's posts. Every {edition.posts_per_advancement} earn an advancement. "
        "Once it is approved, its page counts them for you."
    )
    yield Field("posts", "Post count", "number", book.posts, help=help, low=0, high=NUMBER)
    yield stats_group(book, edition)
    free = book.free_affinity
    if edition.free_affinity or free.weak or free.resist:
        elements = (NONE, *element_choices(edition))
        pair = (
            pick("free_affinity.weak", "Weak to", free.weak, elements),
            pick("free_affinity.resist", "Resists", free.resist, elements),
        )
        help = "Optional. Take 4 more damage from one element, and 4 less from another."
        yield Group("free_affinity", "Free element pair", pair, help)
    bio = book.bio
    lines = {"title": bio.title, "class": bio.calling, "role": bio.role, "alignment": bio.alignment}
    about = (Field(f"bio.{key}", key.title(), "text", text) for key, text in (lines | {"origin": bio.origin}).items())
    notes = Field("bio.notes", "Notes", "prose", bio.notes)
    yield Group("bio", "About them", (*about, notes), "Optional, and no part of the rules.", folded=True)


def stats_group(book: Book, edition: Edition) -> Group:
    dice, scheme = book.stats.dice(), scheme_of(book)
    # A new scheme keeps the best stat best and the worst worst.
    ranked = sorted(dice, key=dice.__getitem__)
    schemes = (
        Edit(
            name,
            "put",
            "stats",
            Stats(*(sizes[ranked.index(stat)] for stat in dice)),
            badge=dice_text(sizes),
            current=name == scheme,
        )
        for name, sizes in SCHEMES.items()
    )
    sizes = sorted({*dice.values(), *(size for each in SCHEMES.values() for size in each if not scheme)})
    choices = [Choice(str(sides), f"d{sides}") for sides in sizes]
    fields = (
        pick(f"stats.{stat}", stat_label(stat), str(sides), choices, f"For {spell_list(edition.actions_on(stat))}.")
        for stat, sides in dice.items()
    )
    help = "Pick a scheme, then share out its dice: giving a stat another's die swaps the two. Increases come later."
    return Group("stats", "Stats", (Edits("Scheme", tuple(schemes), tiles=True), *fields), help, badge=scheme or "")


def style_page(book: Book, edition: Edition) -> Iterator[Item]:
    yield from style_form(book.style or Style(), edition, style_points(book), "style")


def commands_page(book: Book, edition: Edition) -> Iterator[Item]:
    help = (
        "Your special moves. Each spends 3 Command Points (CP) on properties, and cools down after use. "
        "It rolls two dice: HR is the higher, and LR the lower."
    )
    yield made_group(book, edition, "commands", commands_allowed, help)


def provisions_page(book: Book, edition: Edition) -> Iterator[Item]:
    label = "Swap one starting command for a provision"
    yield Field("starting_provision", label, "flag", book.starting_provision, reshapes=True)
    help = "Optional items of your own. Using one costs its CP in IP, and no action. Everyone has Potions already."
    yield made_group(book, edition, "provisions", provisions_allowed, help)
    yield from naming_fields(book, edition, "key_item")


def made_group(book: Book, edition: Edition, field: str, allowed: Callable[[Book, bool], int], help: str) -> Group:
    form, noun = CommandForm(edition, fighter_of(book, edition), bound=True), field.removesuffix("s")
    made: tuple[Command, ...] = getattr(book, field)
    plain, mastered = (sum(each.mastered == kind and not each.mirage for each in made) for kind in (False, True))
    badge = f"{plain} of {allowed(book, False)}"
    others = []
    no_mastered = f"Take a “Mastered {noun}” advancement first." if mastered >= allowed(book, True) else ""
    if mastered or allowed(book, True):
        badge += f" · {mastered} of {allowed(book, True)} Mastered"
        new = Command(name=form.free_name(f"New Mastered {noun}"), mastered=True)
        others.append(Edit(f"Build a Mastered {noun}", "append", field, new, reason=no_mastered))
    if edition.mirage_slots and field == "commands":
        new = Command(name=form.free_name("New Mirage command"), mirage=True)
        others.append(Edit("Build a Mirage command", "append", field, new, "For one that you have won in play."))
    reason = f"Take the “New {noun}” advancement first." if plain >= allowed(book, False) else ""
    companions = form.companions(reason, no_mastered) if field == "commands" else ()
    items = (*form.listed(field, made), *companions, *form.adders(field, reason, *others))
    return Group(field, field.title(), items, help, badge)


def deck_page(book: Book, edition: Edition) -> Iterator[Item]:
    fighter = fighter_of(book, edition)
    choices = tuple(
        Choice(
            name,
            f"{name} ({plural(fighter.slots[name], 'Extra Deck slot' if command.mirage else 'slot')})",
            describe_command(command, edition, book.style),
        )
        for name, command in fighter.commands.items()
        if name
    )
    badge = f"{slots_used(fighter)} of {fighter.deck_slots} slots"
    if edition.mirage_slots:
        badge += f" · Extra Deck {slots_used(fighter, mirage=True)} of {edition.mirage_slots}"
    help = (
        "The commands that you start each encounter with. They are part of the book, so a moderator approves a change "
        "here. To swap commands without that, use “Change deck” in the encounter, between fights."
    )
    field = Field("deck", "In the deck", "many", fighter.deck, choices, "" if choices else "Add a command first.")
    yield Group("deck", "Command deck", (field,), help, badge)
    yield from naming_fields(book, edition, "signature")


FORMS = {
    "character": character_page,
    "advancements": advancements_page,
    "style": style_page,
    "commands": commands_page,
    "provisions": provisions_page,
    "deck": deck_page,
    "marks": marks_page,
}
