"""A rehearsal's turn on the worker, with its fights spread over the cores. The results are those of one core."""

import gc
import logging
import multiprocessing
import time
from collections import deque
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

from django.conf import settings

from core.processes import begin_as_child
from rules.rehearsal.fight import OngoingFight, Outcome
from rules.rehearsal.run import Run, Series

logger = logging.getLogger(__name__)

# Shorter shares spend their time in the pipe, and longer ones leave a core idle as the spell ends.
SECONDS_A_SHARE = 0.06
# Longer fights stay on one core, since all that was played after one that has to pause is thrown away.
SECONDS_TO_SHARE = 0.2
# By default the collector would walk each fight's state several times, to find next to nothing.
OBJECTS_A_COLLECTION = 10_000

Played = tuple[list[Outcome | OngoingFight], float]


class Spell:
    """A fight that is still going `to_pause` seconds after the last save, or into a share, is paused as it stands."""

    # In a helper, the spell that it was forked from.
    helped: "Spell"

    def __init__(self, run: Run, to_pause: float) -> None:
        self.run, self.to_pause = run, to_pause
        self.cores: int = settings.REHEARSAL_CORES
        self.helpers: ProcessPoolExecutor | None = None
        self.shares: deque[tuple[range, Future[Played]]] = deque()
        self.share_size = 0
        # The processor time is counted from `began`, and the time to pause from `resumed`.
        self.began, self.lent, self.resumed = time.thread_time(), 0.0, 0.0

    def must_pause(self) -> bool:
        """It is asked at every step, where the processor's own clock would cost a system call."""
        return time.monotonic() - self.resumed >= self.to_pause

    def play_for(self, seconds: float, is_last: bool) -> tuple[bool, float]:
        """Whether there may be more to play, and the processor time that it took on all cores.

        The helpers play on afterwards, unless it `is_last`.
        """
        self.resumed, may_hand_out = time.monotonic(), True
        while (more := self.play_next(may_hand_out)) and not self.run.progress.paused:
            if time.monotonic() - self.resumed >= seconds:
                if not (is_last and self.shares):
                    break
                may_hand_out = False
        spent = time.thread_time() - self.began + self.lent
        self.began, self.lent = time.thread_time(), 0.0
        return more, spent

    def play_next(self, may_hand_out: bool) -> bool:
        try:
            if may_hand_out and self.share_size:
                self.hand_out()
            if self.shares:
                self.take_in()
                return True
        except (BrokenExecutor, OSError) as error:
            logger.warning("A rehearsal goes on with one core: %s", error)
            self.close()
        is_whole, began = not self.run.progress.paused, time.thread_time()
        more = self.run.play_next(self.must_pause)
        took = time.thread_time() - began
        if self.cores > 1 and is_whole and took < SECONDS_TO_SHARE:
            self.share_size = fights_a_share(took)
        return more

    def hand_out(self) -> None:
        """Each helper has a share in hand and another waiting."""
        series = self.run.next_series()
        seeds = range(self.shares[-1][0].stop, series.seeds.stop) if self.shares else series.seeds
        while seeds and len(self.shares) < 2 * self.cores:
            self.helpers = self.helpers or ProcessPoolExecutor(
                self.cores, multiprocessing.get_context("fork"), begin_helping, (self,)
            )
            share, seeds = seeds[: self.share_size], seeds[self.share_size :]
            self.shares.append((share, self.helpers.submit(play_share, Series(share, series.percent))))

    def take_in(self) -> None:
        outcomes, seconds = self.shares.popleft()[1].result()
        self.lent += seconds
        self.share_size = fights_a_share(seconds / len(outcomes))
        for outcome in outcomes:
            self.run.note(outcome)
        if self.run.progress.paused:
            self.close()

    def close(self) -> None:
        if self.helpers:
            self.helpers.shutdown(cancel_futures=True)
        self.cores, self.helpers, self.share_size = 1, None, 0
        self.shares.clear()


def fights_a_share(seconds_a_fight: float) -> int:
    return int(SECONDS_A_SHARE / max(seconds_a_fight, 0.001)) + 1


def begin_helping(spell: Spell) -> None:
    """A helper never touches the database, whose connection is its parent's."""
    begin_as_child("rehearsal helper")
    Spell.helped = spell
    gc.set_threshold(OBJECTS_A_COLLECTION)


def play_share(series: Series) -> Played:
    spell = Spell.helped
    spell.began, spell.resumed = time.thread_time(), time.monotonic()
    setup, outcomes = spell.run.setup_at(series.percent), []
    for seed in series.seeds:
        outcomes.append(setup.play(seed, None, spell.must_pause))
        if isinstance(outcomes[-1], OngoingFight):
            break
    return outcomes, time.thread_time() - spell.began
