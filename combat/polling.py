"""Telling an open page that nothing has changed.

A page polls a signed address that names its viewer and what it has already seen. The answer is an empty 204 while
that still holds and an empty 205 once it does not; the page then fetches itself through the ordinary view.
"""

from functools import lru_cache

from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponse

from combat.access import Seat
from combat.ledger import Ledger, read_ledger
from combat.models import Encounter
from combat.visibility.board import seen_seq
from core.prepared import Prepared
from rules.common.state import Viewer

PREFIX = "/poll/"
SIGNER = Signer(salt="poll")
LATEST_CHANGES = Prepared(
    lambda encounter_id: Encounter.objects.filter(id=encounter_id).values_list("seq", "edited", "ledger_text")
)


def freshness(seq: int, edited: int, ledger: Ledger, viewer: Viewer) -> int:
    return max(edited, seen_seq(seq, ledger, viewer))


def poll_address(seat: Seat) -> str:
    encounter = seat.encounter
    seen = freshness(encounter.seq, encounter.edited, encounter.ledger, seat.viewer)
    return PREFIX + SIGNER.sign(f"{encounter.id}.{seat.user.pk if seat.user else 0}.{int(seat.gm)}.{seen}")


@lru_cache(maxsize=4_000)
def read_ticket(ticket: str) -> tuple[str, int, bool, int]:
    encounter_id, user_id, gm, seen = SIGNER.unsign(ticket).split(".")
    return encounter_id, int(user_id), gm == "1", int(seen)


def is_unchanged(ticket: str) -> bool:
    try:
        encounter_id, user_id, gm, seen = read_ticket(ticket)
    except BadSignature:
        return False
    for seq, edited, text in LATEST_CHANGES.rows(encounter_id=encounter_id):
        if max(seq, edited) == seen:
            return True
        ledger = read_ledger(text)
        return freshness(seq, edited, ledger, Viewer(gm, ledger.controls(user_id))) == seen
    return False


def poll(request: HttpRequest, ticket: str) -> HttpResponse:
    """`serve` answers ahead of Django, in `config/polls.py`. This is for other servers, and for when that fails."""
    return HttpResponse(status=204 if is_unchanged(ticket) else 205, headers={"Cache-Control": "no-store"})
