"""How far someone has read in an encounter."""

from combat.access import Seat
from combat.models import ReadMark
from combat.visibility.board import seen_seq


def latest_turn(seat: Seat) -> int:
    """The step that closed the latest turn of anyone whom they play."""
    return max((seat.encounter.ledger.last_turns.get(id, 0) for id in seat.viewer.controls), default=0)


def read_to(seat: Seat) -> int:
    marks = ReadMark.objects.filter(encounter=seat.encounter, user=seat.person)
    return marks.values_list("seq", flat=True).first() or latest_turn(seat)


def mark_read(seat: Seat, seq: int) -> None:
    """The mark never goes back, since a tab may be behind, and never past what they can see."""
    encounter = seat.encounter
    seq = min(seq, seen_seq(encounter.seq, encounter.ledger, seat.viewer))
    mark, _ = ReadMark.objects.get_or_create(encounter=encounter, user=seat.person, defaults={"seq": seq})
    if mark.seq < seq:
        ReadMark.objects.filter(pk=mark.pk, seq__lt=seq).update(seq=seq)
