"""How much one request may do when it plays or prepares many turns. A single step is bounded by the rules."""

from time import thread_time

from combat.log import Log
from core.limits import MEGABYTE

MOST_EVENTS = 6_000
MOST_MEGABYTES = 24
# Of the processor's time, so that a busy machine does not cut an ordinary batch short.
MOST_SECONDS = 5.0


class Workload:
    """It is measured from when this is made. `share` scales the limits."""

    def __init__(self) -> None:
        self.began = thread_time()

    def is_too_long(self, share: float = 1) -> bool:
        return thread_time() - self.began > MOST_SECONDS * share

    def is_too_much(self, log: Log, share: float = 1) -> bool:
        is_too_large = log.told > MOST_EVENTS * share or log.stored > MOST_MEGABYTES * MEGABYTE * share
        return is_too_large or self.is_too_long(share)
