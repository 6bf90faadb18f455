"""An encounter's order and its times, which part ways when the server's clock jumps.

A `seq` rises as fast as the clock runs, so its gaps count nothing. When the clock jumps, the `seq` goes on from where
it was and the jump is noted. Nothing stored is rewritten, since it may be the new reading that is wrong.
"""

import secrets

from msgspec import Struct

SECOND = 1_000_000
HOUR = 3_600 * SECOND
DAY = 24 * HOUR
# A `seq` does not follow the clock further than this at once, so that it stays a number that JavaScript holds exactly.
LONGEST_GAP = 3_650 * DAY
# A clock that is set back by less is simply believed.
SLIGHT = 60 * SECOND


class Jump(Struct, array_like=True):
    """At `seq` the clock read `time`."""

    seq: int
    time: int
    # What it read before it fell, until it is known which of the two readings was right.
    fell_from: int = 0
    # If it leapt back up, so that the fall was the fault: the `seq` and the time at which that was seen.
    ended: tuple[int, int] | None = None

    @property
    def halfway(self) -> int:
        """A clock that gets here without leaping past `fell_from` was right to fall."""
        return (self.time + self.fell_from) // 2


class Timeline(Struct, omit_defaults=True):
    jumps: list[Jump] = []

    def reading_at(self, seq: int) -> int:
        """What the clock read when this `seq` was given out."""
        for jump in reversed(self.jumps):
            if jump.seq <= seq:
                return seq - jump.seq + jump.time
        return seq

    def time_of(self, seq: int, reading: int | None = None) -> int:
        """What was done while the clock was wrong is dated when the clock came right."""
        time = self.reading_at(seq) if reading is None else reading
        for jump in self.jumps:
            if jump.ended is None and seq < jump.seq:
                time = min(time, jump.time)
            elif jump.ended and jump.seq <= seq < jump.ended[0]:
                time = max(time, jump.ended[1])
        return time

    @property
    def next_look(self) -> int | None:
        """When the clock has to be read again, to judge a fall."""
        return min((jump.halfway for jump in self.jumps if jump.fell_from and not jump.ended), default=None)

    def is_outdated(self, latest: int, now: int) -> bool:
        """Whether `advance` would change any time."""
        return now < self.reading_at(latest) - SECOND or (self.next_look or now + 1) <= now

    def advance(self, latest: int, now: int) -> int:
        """The `seq` that follows `latest`."""
        before = self.reading_at(latest)
        if -SECOND <= now - before <= LONGEST_GAP:
            seq = latest + max(now - before, 1)
        else:
            # A fixed gap would show whether a secret step had been the first to meet the jump.
            seq = latest + 1 + secrets.randbelow(DAY)
            for jump in self.jumps:
                if jump.ended and jump.time <= now < jump.fell_from:
                    jump.ended = None  # what looked like its end was another jump ahead
            self.jumps.append(Jump(seq, now, before if before - now > SLIGHT else 0))
        for jump in self.jumps:
            if jump.fell_from and not jump.ended and now >= jump.halfway:
                if now >= jump.fell_from:
                    jump.ended = seq, now
                else:
                    jump.fell_from = 0
        return seq
