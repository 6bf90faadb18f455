"""Finding which undo took each step back, so that it can be redone. A file says only that a step is undone."""

import msgspec

from combat.forum.transcripts.shelf import Shelves, packed_row, unpacked_row
from combat.models import Step
from combat.services.undo import REWINDS


class Fate(msgspec.Struct, array_like=True):
    """Of a step that is undone, or of an undo that stands. That has an event for each step that it took back."""

    seq: int
    took_back: int


def note_fate(shelves: Shelves, step: Step, events: int) -> None:
    is_undone = step.undone_by is not None
    if step.do == "undo" and not is_undone and events:
        shelves.fates[step.seq] = msgspec.msgpack.encode(Fate(step.seq, events))
    elif step.do not in REWINDS and is_undone:
        shelves.fates[step.seq] = msgspec.msgpack.encode(Fate(step.seq, 0))


def link_undone_steps(shelves: Shelves) -> None:
    """An undo takes the latest steps that stand, so the pairs nest like brackets."""
    undos: list[Fate] = []
    for packed in shelves.fates.values_by_falling_key():
        fate = msgspec.msgpack.decode(packed, type=Fate)
        if fate.took_back:
            undos.append(fate)
        elif undos:
            step = unpacked_row(Step, shelves.steps[fate.seq])
            step.undone_by = undos[-1].seq
            shelves.steps[fate.seq] = packed_row(step)
            undos[-1].took_back -= 1
            if not undos[-1].took_back:
                undos.pop()
