"""The way to and from steps' states and events, which are stored packed (`combat.packing`)."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from django.db.models import OuterRef, QuerySet, Subquery

from combat.models import Step, fetch_bases
from combat.packing import Base, Packing
from core.prepared import Prepared


def frame_of_base() -> Subquery:
    return Subquery(Step.objects.filter(encounter=OuterRef("encounter"), seq=OuterRef("base_seq")).values("packed"))


def up_to(encounter_id: str, seq: int) -> QuerySet[Step]:
    return Step.objects.filter(encounter__id=encounter_id, seq__lte=seq).order_by("-seq")


BASE_AT = Prepared(lambda encounter_id, seq: up_to(encounter_id, seq).values_list("base_seq", frame_of_base())[:1])
PACKED_AT = Prepared(
    lambda encounter_id, seq: up_to(encounter_id, seq).values_list(
        "base_seq", frame_of_base(), "packed", "events_length", "format"
    )[:1]
)


class Packer:
    """For one encounter's new steps, each of which must be saved if any later one is."""

    def __init__(self, base: Base | None = None) -> None:
        self.packing = Packing(base)

    @classmethod
    def after(cls, encounter_id: str, seq: int) -> "Packer":
        """One that goes on from the steps that are stored."""
        return cls(*(Base(*row) for row in BASE_AT.rows(encounter_id=encounter_id, seq=seq)))

    def pack(self, step: Step, state: str, events: str) -> None:
        """Once its `seq` is set, and before it is saved."""
        step.base, step.packed = self.packing.pack(step.seq, state, events)
        step.base_seq, step.events_length = step.base.seq, len(events)


def unpacked(steps: Iterable[Step]) -> Iterator[Step]:
    """One encounter's steps, in the order given, with `state` and `events` ready to read.

    It holds all their rows at once, but no states. The bases that are not among them cost one query in all.
    """
    waiting = deque(steps)
    share_bases(waiting)
    while waiting:
        # A base keeps its unpacked text, so each is let go with its steps.
        yield waiting.popleft()


def share_bases(steps: Sequence[Step]) -> None:
    bases = {step.seq: step.base for step in steps if step.seq == step.base_seq}
    if missing := {step.base_seq for step in steps} - bases.keys():
        bases |= {base.seq: base for base in fetch_bases(steps[0].encounter_id, list(missing))}
    for step in steps:
        step.base = bases[step.base_seq]


def state_at(encounter_id: str, seq: int) -> tuple[str, int] | None:
    """The state after the last step up to `seq`, and its format."""
    for base_seq, whole, packed, events_length, format in PACKED_AT.rows(encounter_id=encounter_id, seq=seq):
        return Base(base_seq, whole).unpack(packed, events_length).state, format
    return None
