"""Each batch is a transaction of its own, and packed steps are passed over, so this can be stopped at any time."""

import sys
from collections.abc import Iterator
from time import monotonic
from typing import Any

from django.db import migrations, transaction

from combat.packing import Packing

BATCH = 100
SECONDS_BETWEEN_REPORTS = 2
UPDATE = "UPDATE combat_step SET packed = %s, base_seq = %s, events_length = %s, state = '', events = '' WHERE id = %s"


def pack_encounter(steps: Any, connection: Any) -> Iterator[int]:
    """How many steps each batch held."""
    packing, after = Packing(), -1
    columns = steps.order_by("seq").values_list("id", "seq", "state", "events")
    while True:
        changes = []
        for id, seq, state, events in columns.filter(seq__gt=after)[:BATCH]:
            base, packed = packing.pack(seq, state, events)
            changes.append((packed, base.seq, len(events), id))
            after = seq
        if not changes:
            return
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(UPDATE, changes)
        yield len(changes)


def report(done: int, total: int) -> None:
    sys.stderr.write(f"Packing steps: {done:,} of {total:,}. It is safe to stop; the next start goes on from here.\n")


def pack_steps(apps: Any, schema_editor: Any) -> None:
    steps = apps.get_model("combat", "Step").objects
    if not (total := steps.count()):
        return
    done, reported = steps.exclude(base_seq=None).count(), monotonic()
    report(done, total)
    for id in apps.get_model("combat", "Encounter").objects.order_by("id").values_list("id", flat=True):
        for count in pack_encounter(steps.filter(encounter=id, base_seq=None), schema_editor.connection):
            done += count
            if done == total or monotonic() - reported > SECONDS_BETWEEN_REPORTS:
                report(done, total)
                reported = monotonic()


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("combat", "0006_room_for_packed_steps")]
    operations = [migrations.RunPython(pack_steps)]
