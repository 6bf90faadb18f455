"""Which fight, and which post of it, a request for a recap is about."""

from typing import Annotated

from django.http import HttpRequest
from msgspec import Meta, Struct
from rest_framework.request import Request

from combat.access import seat_at
from combat.analysis.recap import FightReview
from rules.parsing import parse

Ordinal = Annotated[int, Meta(ge=0, le=10**9)]


class Where(Struct):
    fight: Ordinal | None = None
    post: Ordinal | None = None


def review_for(request: HttpRequest | Request, encounter_id: str) -> tuple[FightReview, int | None]:
    seat = seat_at(request.user, encounter_id)
    where = parse({name: request.GET[name] for name in ("fight", "post") if request.GET.get(name)}, Where)
    return FightReview(seat, where.fight), where.post
