"""Dice that fell, set against what fair dice would give."""

import math
from collections import Counter
from collections.abc import Mapping
from statistics import NormalDist

from msgspec import Struct

# With fewer dice than this, nothing can be told from their average.
FEWEST = 10
# Nor from the count of each face, until each is due this often.
FEWEST_DUE = 5
MOST_BARS = 20
MOST_SIZES = 12
NOTABLE, SUSPECT = 0.05, 0.001

# Sides -> face -> how often it fell.
Pile = Mapping[int, Mapping[int, int]]


class Fall(Struct, frozen=True):
    """How often a face fell, or a run of faces on a large die, and how often it was due."""

    faces: str
    count: int
    due: float


class Sample(Struct, frozen=True):
    """`chance` is that of fair dice straying at least so far. It is null where there are too few to tell."""

    name: str
    count: int
    mean: float
    fair_mean: float
    chance: float | None
    verdict: str
    falls: tuple[Fall, ...] = ()


class Fairness(Struct, frozen=True):
    count: int
    verdict: str
    by_size: tuple[Sample, ...]
    by_person: tuple[Sample, ...]


def judge(piles: Mapping[str, Pile]) -> Fairness:
    """`piles` are by person."""
    sizes: dict[int, Counter[int]] = {}
    for pile in piles.values():
        for sides, counts in pile.items():
            sizes.setdefault(sides, Counter()).update(counts)
    commonest = sorted(sorted(sizes, key=lambda sides: -sizes[sides].total())[:MOST_SIZES])
    by_size = tuple(sample(f"d{sides}", {sides: sizes[sides]}, falls_of(sides, sizes[sides])) for sides in commonest)
    by_person = tuple(sample(name, pile) for name, pile in sorted(piles.items()))
    count = sum(each.count for each in by_person)
    return Fairness(count, overall((*by_size, *by_person)), by_size, by_person)


def falls_of(sides: int, counts: Counter[int]) -> tuple[Fall, ...]:
    width = math.ceil(sides / MOST_BARS)
    runs = [range(low, min(low + width, sides + 1)) for low in range(1, sides + 1, width)]
    total = counts.total()
    return tuple(
        Fall(
            f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]),
            sum(counts[face] for face in run),
            total * len(run) / sides,
        )
        for run in runs
    )


def sample(name: str, pile: Pile, falls: tuple[Fall, ...] = ()) -> Sample:
    count = total = 0
    due = strayed = 0.0
    for sides, counts in pile.items():
        thrown, pips = sum(counts.values()), sum(face * times for face, times in counts.items())
        count, total, due = count + thrown, total + pips, due + thrown * (sides + 1) / 2
        # In each die's own deviations, so that a d100 weighs no more than a d4.
        strayed += (pips - thrown * (sides + 1) / 2) / math.sqrt((sides**2 - 1) / 12)
    if count < FEWEST:
        return Sample(name, count, total / count, due / count, None, "Too few to tell.", falls)
    chance = 2 * NormalDist().cdf(-abs(strayed) / math.sqrt(count))
    oddity = "Running high" if strayed > 0 else "Running low"
    if falls and min(fall.due for fall in falls) >= FEWEST_DUE:
        if (uneven := chance_of_unevenness(falls)) < chance:
            chance, oddity = uneven, "Uneven"
        # The worse of two tests is twice as easy to come by.
        chance = min(1.0, 2 * chance)
    verdict = f"{oddity}: fair dice stray this far {how_often(chance)}." if chance < NOTABLE else "As fair dice fall."
    return Sample(name, count, total / count, due / count, chance, verdict, falls)


def chance_of_unevenness(falls: tuple[Fall, ...]) -> float:
    """Pearson's chi-squared test, by the Wilson–Hilferty approximation."""
    freedom = len(falls) - 1
    statistic = sum((fall.count - fall.due) ** 2 / fall.due for fall in falls)
    spread = 2 / (9 * freedom)
    return NormalDist(1 - spread, math.sqrt(spread)).cdf(2 * (1 - spread) - math.cbrt(statistic / freedom))


def how_often(chance: float) -> str:
    return "less than 1 time in 10,000" if chance < 1e-4 else f"about 1 time in {float(f'{1 / chance:.2g}'):,.0f}"


def overall(samples: tuple[Sample, ...]) -> str:
    """Among many rows one will look odd by luck alone, so the oddest is judged by how many there are."""
    tested = [(each.chance, each.name) for each in samples if each.chance is not None]
    if not tested:
        return "There are too few dice to tell luck from bias."
    least, name = min(tested)
    chance = 1 - (1 - least) ** len(tested)
    if least >= NOTABLE:
        return "Nothing here is unusual for fair dice."
    if chance >= NOTABLE:
        return f"The dice for {name} stand out, but among this many rows fair dice often give one that does."
    if chance >= SUSPECT:
        return f"The dice for {name} are unusual, which is no proof. Fair dice do as much {how_often(chance)}."
    return f"The dice for {name} are hard to put down to luck. Fair dice do as much {how_often(chance)}."
