"""Exact distributions over a pair of dice. Each is worked out once, from plain numbers."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from rules.command.fight.attacks import weigh
from rules.command.fight.style.occasion import faces_show
from rules.command.styles.language import DieIs, Doubles

Faces = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Throws:
    """The chance of each HR and LR. It is hashed by identity, which keeps the keys of the caches below cheap."""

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


@lru_cache(maxsize=4096)
def split(throws: Throws, tests: tuple[Doubles | DieIs, ...], hr: bool, lr: bool) -> tuple[Throws, ...]:
    """Into the groups that style rules cannot tell apart: by these tests, and by a face if they count it."""
    groups: dict[object, list[tuple[Faces, float]]] = {}
    for faces, chance in throws.chances:
        signs = (hr and faces[0], lr and faces[1], *(faces_show(test, *faces) for test in tests))
        groups.setdefault(signs, []).append((faces, chance))
    return tuple(Throws(tuple(group)) for group in groups.values())


@dataclass(frozen=True, eq=False)
class Spread:
    """The chance of each result, lowest first."""

    chances: dict[int, float]
    mean: float
    # As in "3–12, mean 9.2".
    text: str

    def at_least(self, number: int) -> float:
        return certain(sum(chance for result, chance in self.chances.items() if result >= number))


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


@dataclass(frozen=True, eq=False)
class AttackOdds:
    damage: Spread | None
    # For each of its conditions.
    lands: tuple[float, ...]


@lru_cache(maxsize=8192)
def attack_odds(
    cases: tuple[tuple[Throws, int, int], ...],
    low: bool | None,
    needs: tuple[tuple[bool, int], ...],
    defence: tuple[int, int, int, bool, bool],
) -> AttackOdds:
    """If it lands alone and undodged. Each case has its modifiers to damage and to inflicting.

    `low` says which die deals the damage, if any does. `needs` has each condition's die and threshold. `defence` is
    the affinity's shift, Guard, the buffer, whether it wears Guard down and whether Guard strips it.
    """
    shift, guard, buffer, wears, strips = defence
    losses, lands = [], [0.0] * len(needs)
    for throws, to_damage, to_inflict in cases:
        for faces, chance in throws.chances:
            lost, stripped = 0, False
            if low is not None:
                blow = weigh(faces[low] + to_damage, shift, guard, buffer, faces[low] * wears, strips, "default")
                lost, stripped = blow.lost, blow.stripped
            losses.append((lost, chance))
            for place, (on_low, need) in enumerate(needs):
                lands[place] += chance * (not stripped and faces[on_low] + to_inflict >= need)
    return AttackOdds(None if low is None else spread_of(losses), tuple(map(certain, lands)))
