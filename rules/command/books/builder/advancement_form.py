"""The builder's pages for advancements and Marks: one tap for each pick."""

from collections import Counter
from collections.abc import Iterator

from rules.command.books.advancements import (
    ADVANCEMENTS_PER_MARK,
    BASIC_BEFORE_CRITICAL,
    DETAILS,
    LINES,
    TIERS,
    label_of,
    line_of,
    runs,
)
from rules.command.books.book import Advancement, AdvancementType, Book
from rules.command.books.builder.command_form import condition_choices, element_choices, pick
from rules.command.books.totals import earned, fighter_of, marks_earned
from rules.command.editions import Edition
from rules.command.names import mark_name
from rules.fields import Choice, Field
from rules.forms import Edit, Edits, Group, Item

PURPOSES = {
    "deck": "Take one more command into a fight.",
    "stat": "One die grows a size, up to d12.",
    "provision": "An item of your own, paid for in IP.",
    "mastered_command": "A command with 2 more CP, which takes two slots.",
    "affinity": "Two elements, or two conditions.",
    "style": "One more style point.",
    "signature": "One command takes a slot less.",
    "key_item": "One provision costs 1 IP less.",
}
NAMED_ON = {"signature": "Deck", "key_item": "Provisions"}


def advancements_page(book: Book, edition: Edition) -> Iterator[Item]:
    fighter = fighter_of(book, edition)
    basic, critical = (tuple(offers(book, edition, critical)) for critical in (False, True))
    reached = earned(book, edition) > BASIC_BEFORE_CRITICAL
    yield Group(
        "advancements",
        "Advancements",
        (
            Edits("Take an advancement", basic, tiles=True),
            *([Edits("Or a critical one", critical, tiles=True)] if reached else []),
            *(row(book, edition, first, times, each) for first, times, each in runs(book.advancements)),
        ),
        help=(
            f"{TIERS[book.tier]} come from your tier, and one more from every {edition.posts_per_advancement} posts. "
            "You can "
            f"leave some for later. Critical advancements open once you have taken {BASIC_BEFORE_CRITICAL}."
        ),
        badge=f"{len(book.advancements)} of {earned(book, edition)} taken",
        sentence=f"{fighter.hp} HP, {fighter.ip} IP and {fighter.deck_slots} deck slots.",
    )


def offers(book: Book, edition: Edition, critical: bool) -> Iterator[Edit]:
    counts = Counter(map(line_of, book.advancements))
    for line in (line for line in LINES if line.critical == critical):
        reason = ""
        if counts[line] >= line.cap:
            reason = f"At its cap of {line.cap}."
        elif len(book.advancements) >= earned(book, edition):
            reason = "No advancements left."
        elif critical and len(book.advancements) < BASIC_BEFORE_CRITICAL:
            reason = f"Take {BASIC_BEFORE_CRITICAL - len(book.advancements)} more basic first."
        labels = line.offered(edition)
        for kind, label in labels.items():
            hint, why_not = PURPOSES.get(kind, ""), reason
            if others := [each for each in labels.values() if each != label]:
                hint = f"{hint} Shares its cap with {others[0]}.".strip()
                why_not = f"At the cap that it shares with {others[0]}." if counts[line] >= line.cap else reason
            taken = Advancement(kind, critical)
            yield Edit(label, "append", "advancements", taken, hint, why_not, f"{counts[line]}/{line.cap}")


def row(book: Book, edition: Edition, first: int, times: int, taken: Advancement) -> Group:
    """Removing a row of several takes off its last."""
    path = f"advancements.{first + times - 1}"
    badge = " · ".join(filter(None, ("Critical" * taken.critical, f"× {times}" * (times > 1))))
    return Group(path, label_of(taken), tuple(details(book, edition, taken, path)), badge=badge, removable=True)


def details(book: Book, edition: Edition, taken: Advancement, path: str) -> Iterator[Field]:
    for field in DETAILS.get(taken.type, ()):
        if field == "stat":
            label, choices = "Stat", [Choice(stat, stat.upper()) for stat in book.stats.dice()]
        elif field == "name":
            label, among = label_of(taken), book.commands if taken.type == "signature" else book.provisions
            choices = [Choice(each.name, each.name) for each in among if each.name]
        else:
            label = "Weak to" if field == "weak" else "Resists"
            choices = [*element_choices(edition), *condition_choices(edition, positive=False)]
        help = "" if choices else f"You can choose it on the {NAMED_ON[taken.type]} page, once it is made."
        yield pick(f"{path}.{field}", label, getattr(taken, field), choices, help)


def naming_fields(book: Book, edition: Edition, kind: AdvancementType) -> Iterator[Field]:
    """The Signature command or the Key Item, for the page where there is something to choose from."""
    for place, taken in enumerate(book.advancements):
        if taken.type == kind and (book.commands if kind == "signature" else book.provisions):
            yield from details(book, edition, taken, f"advancements.{place}")


def marks_page(book: Book, edition: Edition) -> Iterator[Item]:
    ranks = Counter(book.marks)
    reason = "No Marks left." if len(book.marks) >= marks_earned(book, edition) else ""
    offered = (
        Edit(
            mark_name(mark),
            "append",
            "marks",
            mark,
            edition.mark_meanings[mark],
            reason,
            f"Rank {ranks[mark]}" * (mark in ranks),
        )
        for mark in edition.marks
    )
    last = {mark: place for place, mark in enumerate(book.marks)}
    # Notes outlive their Mark, in view, so that removing one by mistake loses no writing.
    rows = (
        Group(
            f"marks.{last[mark]}" if mark in last else f"mark_notes.{mark}",
            mark_name(mark),
            (Field(f"mark_notes.{mark}", "How you earned it", "prose", book.mark_notes.get(mark, "")),)
            * (mark in edition.marks),
            badge=f"Rank {ranks[mark]}" if mark in ranks else "Not taken",
            removable=mark in last,
        )
        for mark in dict.fromkeys((*book.marks, *(each for each in book.mark_notes if each in edition.marks)))
    )
    yield Group(
        "marks",
        "Marks of Mastery",
        (Edits("Take a Mark", tuple(offered), tiles=True), *rows),
        help=(
            f"Marks shape the story and change no numbers. You earn one for every {ADVANCEMENTS_PER_MARK} "
            "advancements. Taking the same one again raises its rank."
        ),
        badge=f"{len(book.marks)} of {marks_earned(book, edition)} taken",
    )
