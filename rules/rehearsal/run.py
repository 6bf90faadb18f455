"""A whole rehearsal, a fight at a time. Each fight has its own seed, so it can stop and go on without a trace."""

from collections.abc import Callable

from msgspec import Struct, field

from rules.rehearsal.fight import OngoingFight, Setup
from rules.rehearsal.hp_search import Probe, Search
from rules.rehearsal.stage import Stage, with_enemy_hp
from rules.rehearsal.totals import Tally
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
    paused: OngoingFight | None = None

    @property
    def share_done(self) -> float:
        share = self.tally.fights / self.fights
        return (share + self.search.share_done) / 2 if self.search else share


class Run:
    """`must_pause` is asked after each step, since one fight can outlast all the time that there is."""

    def __init__(
        self, game: Game, stage: Stage, progress: Progress, must_pause: Callable[[], bool] = lambda: False
    ) -> None:
        self.game, self.stage, self.progress, self.must_pause = game, stage, progress, must_pause
        self.scene = stage.scene(game)
        self.setup = Setup(game, stage, self.scene)
        self.tuned: dict[int, Setup] = {}

    def play_next(self) -> bool:
        """A fight, or as much of one as there is time for. False if there was nothing left to play."""
        progress = self.progress
        tally, search, seed = progress.tally, progress.search, progress.seed * SEEDS_APART + progress.played
        probe = None
        if tally.fights >= progress.fights and not (probe := search.next_probe() if search else None):
            return False
        setup = self.setup_at(probe.percent) if probe else self.setup
        played = setup.play(seed, progress.paused, self.must_pause)
        if isinstance(played, OngoingFight):
            progress.paused = played
            return True
        progress.paused = None
        if probe:
            probe.wins += played.result == "won"
            probe.fights += 1
        else:
            tally.add(played)
            if search:
                search.probes = [Probe(100, tally.fights, tally.wins)]
        progress.played += 1
        return True

    def setup_at(self, percent: int) -> Setup:
        if percent not in self.tuned:
            scene = with_enemy_hp(self.game, self.scene, self.stage.party, percent)
            self.tuned[percent] = Setup(self.game, self.stage, scene)
        return self.tuned[percent]
