"""The search for the enemy HP that gives the party a chosen chance. HP is a percentage of what was staged."""

import math

from msgspec import Struct

from rules.rehearsal.totals import Estimate, Z, estimate

LEAST, MOST = 2, 5_000
MOST_PROBES = 12
# Two probes whose ratio is less than this are near enough.
CLOSE = 1.03
# A probe is looked at after each batch, and dropped once it is plainly too easy or too hard.
BATCH, PROBE_FIGHTS = 25, 300
PROOF_FIGHTS = 400
# In standard deviations. One wrong turn spoils a bisection, and each probe is looked at many times.
PLAINLY = 3


class Probe(Struct):
    percent: int
    fights: int = 0
    wins: int = 0

    @property
    def estimate(self) -> Estimate:
        return estimate(self.wins, self.fights)


class Search(Struct):
    """A bisection by ratio. The nearest probe is then played afresh, since picking it flatters its own figure."""

    wanted: float
    probes: list[Probe] = []
    proof: Probe | None = None
    retried: bool = False

    def next_probe(self) -> Probe | None:
        """The one that the next fight is for, or None once the search is over."""
        if self.proof and self.proof.fights < PROOF_FIGHTS:
            return self.proof
        if self.proof and not self.reopen(self.proof):
            return None
        if not self.is_settled(self.probes[-1]):
            return self.probes[-1]
        percent = self.next_percent()
        if len(self.probes) < MOST_PROBES and all(probe.percent != percent for probe in self.probes):
            self.probes.append(Probe(percent))
            return self.probes[-1]
        # Of two that are as near, the later is closer to where the chance turns.
        self.proof = Probe(min(reversed(self.probes), key=lambda probe: abs(self.miss(probe))).percent)
        return self.proof

    def fights_due(self, probe: Probe) -> int:
        """How many more it gets, however they end."""
        return PROOF_FIGHTS - probe.fights if probe is self.proof else BATCH - probe.fights % BATCH

    def reopen(self, proof: Probe) -> bool:
        """A probe that looked right by luck is corrected by its proof, and the search goes on. This is done once."""
        probe = next(probe for probe in self.probes if probe.percent == proof.percent)
        if self.retried or self.is_near(proof) or not self.is_near(probe):
            return False
        probe.fights += proof.fights
        probe.wins += proof.wins
        self.proof, self.retried = None, True
        return True

    def is_near(self, probe: Probe, z: float = Z) -> bool:
        likely = estimate(probe.wins, probe.fights, z)
        return likely.low <= self.wanted <= likely.high

    def next_percent(self) -> int:
        """It doubles or halves until the chance is passed, since fights with far too much HP are slow to play."""
        easy = max((probe.percent for probe in self.probes if self.miss(probe) >= 0), default=0)
        hard = min((probe.percent for probe in self.probes if self.miss(probe) < 0), default=0)
        if not (easy and hard):
            return min(2 * easy, MOST) if easy else max(hard // 2, LEAST)
        return round(math.sqrt(easy * hard)) if hard > easy * CLOSE else easy

    def miss(self, probe: Probe) -> float:
        return probe.wins / probe.fights - self.wanted

    def is_settled(self, probe: Probe) -> bool:
        if probe.fights >= PROBE_FIGHTS:
            return True
        return probe.fights > 0 and not probe.fights % BATCH and not self.is_near(probe, PLAINLY)

    @property
    def share_done(self) -> float:
        if self.retried:
            return 0.99
        if self.proof:
            return 0.7 + 0.29 * self.proof.fights / PROOF_FIGHTS
        return 0.7 * (1 - 0.75 ** max(len(self.probes) - 1, 0))
