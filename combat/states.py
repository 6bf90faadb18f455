"""The way to and from steps' stored states. No query names the columns that hold them."""

from collections.abc import Iterator

from django.db.models import QuerySet

from combat.models import Step

BATCH = 100


class Packer:
    """For one encounter's new steps, each of which must be saved if any later one is."""

    def pack(self, step: Step, state: str, events: str) -> None:
        """Once its `seq` is set, and before it is saved."""
        step.state, step.events = state, events


def unpacked(steps: QuerySet[Step]) -> Iterator[Step]:
    """In the query's order, a few at a time, with `state` and `events` ready to read."""
    return steps.iterator(BATCH)
