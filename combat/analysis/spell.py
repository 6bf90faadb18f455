"""A rehearsal's turn on the worker, with its fights spread over the cores. The results are those of one core."""

import logging
import multiprocessing
import time
from collections import deque
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

from django.conf import settings

from core.processes import begin_as_child
from rules.rehearsal.fight import OngoingFight, Outcome
from rules.rehearsal.run import Batch, Run

logger = logging.getLogger(__name__)

# Shorter shares spend their time in the pipe, and longer ones leave a core idle as the spell ends.
SECONDS_A_SHARE = 0.03
# Longer fights stay on one core, since all that was played after one that has to pause is thrown away.
SECONDS_TO_SHARE = 0.2

Played = tuple[list[Outcome | OngoingFight], float]


class Spell:
    """Fights are handed out for `seconds`. One that takes `to_pause` of processor time is paused where it stands."""

    # In a helper, the spell that it was forked from.
    helped: "Spell"

    def __init__(self, run: Run, seconds: float, to_pause: float) -> None:
        self.run, self.ends_at, self.to_pause = run, time.monotonic() + seconds, to_pause
        self.cores: int = settings.REHEARSAL_CORES
        self.helpers: ProcessPoolExecutor | None = None
        self.shares: deque[tuple[range, Future[Played]]] = deque()
        self.share_size = 0
        self.began, self.lent = time.thread_time(), 0.0
        run.must_pause = lambda: time.thread_time() - self.began >= self.to_pause

    def play_for(self, seconds: float) -> tuple[bool, float]:
        """Whether there may be more to play, and the processor time that it took on all cores."""
        until = time.monotonic() + seconds
        while (more := self.play_next()) and not self.run.progress.paused:
            now = time.monotonic()
            if now >= until and not (self.shares and now >= self.ends_at):
                break
        spent = time.thread_time() - self.began + self.lent
        self.began, self.lent = time.thread_time(), 0.0
        return more, spent

    def play_next(self) -> bool:
        try:
            self.hand_out()
            if self.shares:
                self.take_in()
                return True
        except (BrokenExecutor, OSError) as error:
            logger.warning("A rehearsal goes on with one core: %s", error)
            self.close()
        is_whole, began = not self.run.progress.paused, time.thread_time()
        more = self.run.play_next()
        took = time.thread_time() - began
        if self.cores > 1 and is_whole and took < SECONDS_TO_SHARE:
            self.share_size = int(SECONDS_A_SHARE / max(took, 0.001)) + 1
        return more

    def hand_out(self) -> None:
        """Each helper has a share in hand and another waiting."""
        if not self.share_size or time.monotonic() >= self.ends_at:
            return
        batch = self.run.next_batch()
        seeds = range(self.shares[-1][0].stop, batch.seeds.stop) if self.shares else batch.seeds
        while seeds and len(self.shares) < 2 * self.cores:
            self.helpers = self.helpers or ProcessPoolExecutor(
                self.cores, multiprocessing.get_context("fork"), begin_helping, (self,)
            )
            share, seeds = seeds[: self.share_size], seeds[self.share_size :]
            self.shares.append((share, self.helpers.submit(play_share, Batch(share, batch.percent))))

    def take_in(self) -> None:
        outcomes, seconds = self.shares.popleft()[1].result()
        self.lent += seconds
        for outcome in outcomes:
            self.run.note(outcome)
        if self.run.progress.paused:
            self.close()

    def close(self) -> None:
        if self.helpers:
            self.helpers.shutdown(cancel_futures=True)
        self.cores, self.helpers, self.share_size = 1, None, 0
        self.shares.clear()


def begin_helping(spell: Spell) -> None:
    """A helper never touches the database, whose connection is its parent's."""
    begin_as_child("rehearsal helper")
    Spell.helped = spell


def play_share(batch: Batch) -> Played:
    spell = Spell.helped
    spell.began = time.thread_time()
    setup, outcomes = spell.run.setup_at(batch.percent), []
    for seed in batch.seeds:
        outcomes.append(setup.play(seed, None, spell.run.must_pause))
        if isinstance(outcomes[-1], OngoingFight):
            break
    return outcomes, time.thread_time() - spell.began
