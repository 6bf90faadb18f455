"""A whole rehearsal, a fight at a time. Each fight has its own seed, so it can stop and go on without a trace."""

from collections.abc import Callable

from msgspec import Struct, field

from rules.rehearsal.fight import OngoingFight, Outcome, Setup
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


class Series(Struct, frozen=True):
    """Fights that do not depend on each other. `percent` is the enemies' HP, in the search for it."""

    seeds: range
    percent: int | None = None


class Run:
    def __init__(self, game: Game, stage: Stage, progress: Progress) -> None:
        self.game, self.stage, self.progress = game, stage, progress
        self.scene = stage.scene(game)
        self.setup = Setup(game, stage, self.scene)
        self.tuned: dict[int, Setup] = {}

    def play_next(self, must_pause: Callable[[], bool] = lambda: False) -> bool:
        """A fight, or as much of one as there is time for. False if there was nothing left to play.

        `must_pause` is asked after each step, since one fight can outlast all the time that there is.
        """
        series = self.next_series()
        if series.seeds:
            self.note(self.setup_at(series.percent).play(series.seeds[0], self.progress.paused, must_pause))
        return bool(series.seeds)

    def next_series(self) -> Series:
        """The fights that come next, however they end."""
        progress = self.progress
        seed = progress.seed * SEEDS_APART + progress.played
        if progress.search and (probe := self.next_probe()):
            return Series(range(seed, seed + progress.search.fights_due(probe)), probe.percent)
        return Series(range(seed, seed + progress.fights - progress.tally.fights))

    def next_probe(self) -> Probe | None:
        """The search begins once the fights as staged are over."""
        progress = self.progress
        return progress.search.next_probe() if progress.search and progress.tally.fights >= progress.fights else None

    def note(self, played: Outcome | OngoingFight) -> None:
        """What came of the first fight of the next series."""
        progress, tally = self.progress, self.progress.tally
        if isinstance(played, OngoingFight):
            progress.paused = played
            return
        progress.paused = None
        if probe := self.next_probe():
            probe.wins += played.result == "won"
            probe.fights += 1
        else:
            tally.add(played)
            if progress.search:
                progress.search.probes = [Probe(100, tally.fights, tally.wins)]
        progress.played += 1

    def setup_at(self, percent: int | None) -> Setup:
        if percent is None:
            return self.setup
        if percent not in self.tuned:
            scene = with_enemy_hp(self.game, self.scene, self.stage.party, percent)
            self.tuned[percent] = Setup(self.game, self.stage, scene)
        return self.tuned[percent]
