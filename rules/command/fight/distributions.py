"""Distributions that take in a fight's style rules and defences. Each is worked out once, from plain numbers."""

from dataclasses import dataclass
from functools import lru_cache

from rules.command.distributions import Faces, Spread, Throws, certain, gathered, spread_of
from rules.command.fight.attacks import weigh
from rules.command.fight.style.occasion import faces_show
from rules.command.style_language import DieIs, Doubles


@lru_cache(maxsize=4096)
def split(throws: Throws, tests: tuple[Doubles | DieIs, ...], hr: bool, lr: bool, sides: int) -> tuple[Throws, ...]:
    """Into the groups that style rules cannot tell apart: by these tests, and by a face if they count it."""
    groups: dict[object, list[tuple[Faces, float]]] = {}
    for faces, chance in throws.chances:
        signs = (hr and faces[0], lr and faces[1], *(faces_show(test, *faces, sides) for test in tests))
        groups.setdefault(signs, []).append((faces, chance))
    return tuple(Throws(tuple(group)) for group in groups.values())


@lru_cache(maxsize=4096)
def with_extra_die(throws: Throws, sides: int) -> Throws:
    """The best two of three."""
    faces = range(1, sides + 1)
    return gathered(((hr, max(lr, new)), chance / sides) for (hr, lr), chance in throws.chances for new in faces)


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
