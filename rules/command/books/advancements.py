"""The rulebook's lists for making and advancing a character."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec import Struct

from rules.command.books.book import Advancement, AdvancementType, Book, Tier
from rules.command.editions import Edition

SCHEMES = {"Modest": (8, 8, 8, 10), "Brave": (6, 8, 10, 10), "Reckless": (4, 8, 10, 12)}
TIERS: dict[Tier, int] = {"novice": 5, "intermediate": 15, "advanced": 25}
ADVANCEMENTS_PER_MARK = 5
BASIC_BEFORE_CRITICAL = 20
LARGEST_STAT = 12


class Line(Struct, frozen=True, eq=False):
    """One line of the rulebook's list: the alternatives on it share its cap."""

    critical: bool
    cap: int
    labels: dict[AdvancementType, str]

    def offered(self, edition: Edition) -> dict[AdvancementType, str]:
        lacking = None if edition.provision_die_advancement else "provision_die"
        return {kind: label for kind, label in self.labels.items() if kind != lacking}


LINES = (
    Line(False, 6, {"hp": "HP +5", "ip": "IP +1"}),
    Line(False, 10, {"deck": "Deck slot"}),
    Line(False, 12, {"command": "New command"}),
    Line(False, 3, {"provision": "New provision"}),
    Line(False, 1, {"stat": "Stat increase"}),
    Line(False, 2, {"mastered_command": "Mastered command"}),
    Line(False, 2, {"affinity": "Weakness and resistance"}),
    Line(True, 2, {"hp": "HP +10", "ip": "IP +2"}),
    Line(True, 1, {"stat": "Stat increase", "provision_die": "d8 provisions"}),
    Line(True, 2, {"mastered_command": "Mastered command", "mastered_provision": "Mastered provision"}),
    Line(True, 2, {"style": "Refined style"}),
    Line(True, 1, {"signature": "Signature command"}),
    Line(True, 1, {"key_item": "Key Item"}),
    Line(True, 2, {"resistance": "Resistance"}),
    Line(True, 3, {"provision": "New provision"}),
)
LINE_OF = {(kind, line.critical): line for line in LINES for kind in line.labels}
# What the player chooses on taking it.
DETAILS: dict[AdvancementType, tuple[str, ...]] = {
    "stat": ("stat",),
    "affinity": ("weak", "resist"),
    "resistance": ("resist",),
    "signature": ("name",),
    "key_item": ("name",),
}


def line_of(taken: Advancement) -> Line | None:
    """None for a basic advancement marked critical, or the reverse."""
    return LINE_OF.get((taken.type, taken.critical))


def label_of(taken: Advancement) -> str:
    return (line_of(taken) or LINE_OF[taken.type, not taken.critical]).labels[taken.type]


def describe_advancement(taken: Advancement, edition: Edition) -> str:
    chosen = (
        (taken.stat or "").upper(),
        taken.weak and f"weak to {edition.term_name(taken.weak)}",
        taken.resist and f"resists {edition.term_name(taken.resist)}",
        taken.name,
    )
    details = ", ".join(filter(None, chosen))
    return label_of(taken) + " (critical)" * taken.critical + (f": {details}" if details else "")


def runs(advancements: Iterable[Advancement]) -> Iterator[tuple[int, int, Advancement]]:
    """The same pick taken several times running is one row: where it starts, how many times, and what."""
    first = 0
    for each, run in groupby(advancements):
        times = len(list(run))
        if each.type in DETAILS:
            yield from ((first + step, 1, each) for step in range(times))
        else:
            yield first, times, each
        first += times


def scheme_of(book: Book) -> str | None:
    dice = tuple(sorted(book.stats.dice().values()))
    return next((name for name, scheme in SCHEMES.items() if scheme == dice), None)
