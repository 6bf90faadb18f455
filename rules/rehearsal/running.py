"""A whole rehearsal, a fight at a time. Each fight has its own seed, so it can stop and go on without a trace."""

from msgspec import Struct, field

from rules.rehearsal.counting import Tally
from rules.rehearsal.playing import Setup
from rules.rehearsal.staging import Stage, with_enemy_hp
from rules.rehearsal.tuning import Probe, Search
from rules.system import Game

FIGHTS = 1_000
# More than the fights of any one rehearsal, so that no two seeds share a fight.
SEEDS_APART = 1_000_000


class Progress(Struct):
    """What is asked of a rehearsal, and all that it has found so far."""

    seed: int
    fights: int = FIGHTS
    search: Search | None = None
    tally: Tally = field(default_factory=Tally)
    # The search's fights count here too.
    played: int = 0

    @property
    def share_done(self) -> float:
        share = self.tally.fights / self.fights
        return (share + self.search.share_done) / 2 if self.search else share


class Run:
    def __init__(self, game: Game, stage: Stage, progress: Progress) -> None:
        self.game, self.stage, self.progress = game, stage, progress
        self.scene = stage.scene(game)
        self.setup = Setup(game, stage, self.scene)
        self.tuned: dict[int, Setup] = {}

    def play_next(self) -> bool:
        """False if there was nothing left to play."""
        progress = self.progress
        tally, search, seed = progress.tally, progress.search, progress.seed * SEEDS_APART + progress.played
        if tally.fights < progress.fights:
            tally.add(self.setup.play(seed))
            if search:
                search.probes = [Probe(100, tally.fights, tally.wins)]
        elif search and (probe := search.next_probe()):
            probe.wins += self.setup_at(probe.percent).play(seed).result == "won"
            probe.fights += 1
        else:
            return False
        progress.played += 1
        return True

    def setup_at(self, percent: int) -> Setup:
        if percent not in self.tuned:
            scene = with_enemy_hp(self.game, self.scene, self.stage.party, percent)
            self.tuned[percent] = Setup(self.game, self.stage, scene)
        return self.tuned[percent]
