"""Each encounter is a transaction of its own, and those that are done are passed over, so this can be stopped."""

import sys
from collections import defaultdict
from typing import Any, TypedDict

import msgspec
from django.db import migrations, transaction
from django.db.models import OuterRef, Q, Subquery

from combat.packing import Base
from core.folding import fold

BATCH = 100
ENCOUNTERS_A_REPORT = 200


class Named(TypedDict):
    name: str


class Cast(TypedDict, total=False):
    combatants: dict[str, Named]
    speaker: str


class Event(TypedDict, total=False):
    speaker: str


read_cast, read_events = msgspec.json.Decoder(Cast).decode, msgspec.json.Decoder(list[Event]).decode


def name_in(actor: str, state: str, events: str) -> str:
    cast = read_cast(state)
    if one := cast.get("combatants", {}).get(actor):
        return one["name"]
    return cast.get("speaker") or "".join(event.get("speaker", "") for event in read_events(events))


def names_by_post(steps: Any) -> dict[str, set[str]]:
    frame = Subquery(steps.filter(seq=OuterRef("base_seq")).values("packed"))
    spoken = steps.filter(~Q(actor="") | Q(do="post")).order_by("seq")
    rows = spoken.values_list("post", "actor", "packed", "events_length", "base_seq", frame)
    names, base = defaultdict(set), None
    for post, actor, packed, events_length, base_seq, whole in rows.iterator(BATCH):
        base = base if base and base.seq == base_seq else Base(base_seq, bytes(whole))
        if name := name_in(actor, *base.unpack(bytes(packed), events_length)):
            names[post].add(f"{fold(name)}\n")
    return names


def name_posts(apps: Any, schema_editor: Any) -> None:
    encounters, posts, steps = (apps.get_model("combat", name).objects for name in ("Encounter", "Post", "Step"))
    left = list(encounters.exclude(id__in=posts.exclude(names="").values("encounter")).values_list("id", flat=True))
    for done, id in enumerate(left):
        if not done % ENCOUNTERS_A_REPORT:
            sys.stderr.write(
                f"Noting who is in each post: {len(left) - done:,} encounters to go. It is safe to stop.\n"
            )
        changes = [("".join(sorted(names)), post) for post, names in names_by_post(steps.filter(encounter=id)).items()]
        with transaction.atomic(), schema_editor.connection.cursor() as cursor:
            cursor.executemany("UPDATE combat_post SET names = %s WHERE id = %s", changes)


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("combat", "0010_post_names")]
    operations = [migrations.RunPython(name_posts)]
