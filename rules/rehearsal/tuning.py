"""The search for the enemy HP that gives the party a chosen chance. HP is a percentage of what was staged."""

import math

from msgspec import Struct

from rules.rehearsal.counting import Estimate, estimate

LEAST, MOST = 2, 5_000
MOST_PROBES = 10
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

    def next_probe(self) -> Probe | None:
        """The one that the next fight is for, or None once the search is over."""
        if self.proof:
            return self.proof if self.proof.fights < PROOF_FIGHTS else None
        if not self.is_settled(self.probes[-1]):
            return self.probes[-1]
        easy = max((probe.percent for probe in self.probes if self.miss(probe) >= 0), default=LEAST)
        hard = min((probe.percent for probe in self.probes if self.miss(probe) < 0), default=MOST)
        percent = round(math.sqrt(easy * hard))
        if len(self.probes) < MOST_PROBES and all(probe.percent != percent for probe in self.probes):
            self.probes.append(Probe(percent))
            return self.probes[-1]
        # Of two that are as near, the later is closer to where the chance turns.
        self.proof = Probe(min(reversed(self.probes), key=lambda probe: abs(self.miss(probe))).percent)
        return self.proof

    def miss(self, probe: Probe) -> float:
        return probe.wins / probe.fights - self.wanted

    def is_settled(self, probe: Probe) -> bool:
        if probe.fights >= PROBE_FIGHTS:
            return True
        if not probe.fights or probe.fights % BATCH:
            return False
        likely = estimate(probe.wins, probe.fights, PLAINLY)
        return not likely.low <= self.wanted <= likely.high

    @property
    def share_done(self) -> float:
        if self.proof:
            return 0.7 + 0.3 * self.proof.fights / PROOF_FIGHTS
        return 0.7 * len(self.probes) / MOST_PROBES
