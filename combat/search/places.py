"""The encounters that someone searches."""

from dataclasses import dataclass
from functools import cached_property

import msgspec
from django.db import DEFAULT_DB_ALIAS

from combat.models import Encounter, Member
from combat.timeline import Timeline
from core.prepared import Prepared
from rules.common.state import Viewer

FIELDS = ["id", "title", "ruleset", "ledger_text"]
read_timeline = msgspec.json.Decoder(Timeline).decode
JOINED = Prepared(
    lambda user_id: Member.objects.filter(user__id=user_id).values_list(*(f"encounter__{f}" for f in FIELDS), "gm")
)


@dataclass
class Place:
    """Most hold no result, so nothing is decoded until it is wanted."""

    user_id: int
    values: list[str]
    gm: bool

    @cached_property
    def encounter(self) -> Encounter:
        return Encounter.from_db(DEFAULT_DB_ALIAS, FIELDS, self.values)

    @cached_property
    def viewer(self) -> Viewer:
        return Viewer(self.gm, self.encounter.ledger.controls(self.user_id))

    @property
    def has_jumped(self) -> bool:
        return bool(read_timeline(self.values[-1]).jumps)


def places_of(user_id: int) -> dict[str, Place]:
    """By the encounter's id."""
    return {values[0]: Place(user_id, values, gm) for *values, gm in JOINED.rows(user_id=user_id)}
