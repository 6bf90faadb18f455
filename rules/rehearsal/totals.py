"""Sums over many playings, and how far they can be trusted."""

import math

from msgspec import Struct

from rules.rehearsal.fight import Outcome

# Standard deviations either side that hold 95% of samples.
Z = 1.96


class Estimate(Struct, frozen=True):
    """The true chance is from `low` to `high`, and so within `margin` of `chance`, 19 times in 20."""

    chance: float
    margin: float
    low: float
    high: float


def estimate(hits: int, tries: int, z: float = Z) -> Estimate:
    """Wilson's interval, which still has a width when every try went one way."""
    chance, weight = hits / tries, z * z / tries
    middle = (chance + weight / 2) / (1 + weight)
    reach = math.sqrt(weight * chance * (1 - chance) + weight * weight / 4) / (1 + weight)
    low, high = max(middle - reach, 0), min(middle + reach, 1)
    return Estimate(chance, max(chance - low, high - chance), low, high)


class Tally(Struct):
    fights: int = 0
    wins: int = 0
    stalemates: int = 0
    # How many of the fights that were decided lasted each number of rounds.
    rounds: dict[int, int] = {}
    # These are by combatant.
    falls: dict[str, int] = {}
    spent: dict[str, int] = {}
    balks: dict[str, int] = {}
    # And these by the clock's or the trigger's name.
    filled: dict[str, int] = {}
    fired: dict[str, int] = {}

    def add(self, outcome: Outcome) -> None:
        self.fights += 1
        self.wins += outcome.result == "won"
        if outcome.result == "stalemate":
            self.stalemates += 1
        else:
            self.rounds[outcome.rounds] = self.rounds.get(outcome.rounds, 0) + 1
        for sums, amounts in (
            (self.falls, dict.fromkeys(outcome.fallen, 1)),
            (self.balks, dict.fromkeys(outcome.balked, 1)),
            (self.spent, outcome.spent),
            (self.filled, dict.fromkeys(sorted(outcome.filled), 1)),
            (self.fired, dict.fromkeys(sorted(outcome.fired), 1)),
        ):
            for id, amount in amounts.items():
                sums[id] = sums.get(id, 0) + amount

    def rounds_at(self, share: float) -> int:
        """The fewest rounds within which that share of the decided fights were over."""
        wanted, seen = share * (self.fights - self.stalemates), 0
        for rounds, count in sorted(self.rounds.items()):
            seen += count
            if seen >= wanted:
                return rounds
        return 0
