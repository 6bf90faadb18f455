"""Exact distributions over a pair of dice. Each is worked out once, from plain numbers."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

Faces = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Throws:
    """The chance of each HR and LR. It is hashed by identity, which keeps the keys of caches cheap."""

    chances: tuple[tuple[Faces, float], ...]


def gathered(chances: Iterable[tuple[Faces, float]]) -> Throws:
    totals: dict[Faces, float] = {}
    for (first, second), chance in chances:
        faces = (max(first, second), min(first, second))
        totals[faces] = totals.get(faces, 0.0) + chance
    return Throws(tuple(totals.items()))


@cache
def throws_of(sides: int) -> Throws:
    faces = range(1, sides + 1)
    return gathered(((first, second), 1 / sides**2) for first in faces for second in faces)


@lru_cache(maxsize=4096)
def rerolled(throws: Throws, sides: int) -> Throws:
    return gathered(((hr, new), chance / sides) for (hr, _), chance in throws.chances for new in range(1, sides + 1))


@dataclass(frozen=True, eq=False)
class Spread:
    """The chance of each result, lowest first."""

    chances: dict[int, float]
    mean: float
    # As in "3–12, mean 9.2".
    text: str

    def at_least(self, number: int) -> float:
        return chance_of_at_least(self, number)


@lru_cache(maxsize=4096)
def chance_of_at_least(spread: Spread, number: int) -> float:
    return certain(sum(chance for result, chance in spread.chances.items() if result >= number))


def certain(chance: float) -> float:
    """Sums of floats can miss 1 by a hair, which would read as 99%."""
    return min(1.0, round(chance, 12))


def spread_of(chances: Iterable[tuple[int, float]]) -> Spread:
    totals: defaultdict[int, float] = defaultdict(float)
    for result, chance in chances:
        totals[result] += chance
    low, high = min(totals), max(totals)
    mean = round(sum(result * chance for result, chance in totals.items()), 9)
    return Spread(dict(sorted(totals.items())), mean, f"{low}–{high}, mean {mean:.1f}" if low < high else str(low))


@lru_cache(maxsize=8192)
def results(cases: tuple[tuple[Throws, int], ...], low: bool) -> Spread:
    """One die plus each case's static modifier, never below 0."""
    return spread_of(
        (max(0, faces[low] + static), chance) for throws, static in cases for faces, chance in throws.chances
    )
