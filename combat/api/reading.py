"""A reader's place in an encounter, which the page's own script keeps too."""

from msgspec import Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from combat.access import seat_at
from combat.ledger import Seq
from combat.services.reading import mark_read, read_to
from core.api import documented
from rules.parsing import parse


class ReadTo(Struct):
    """The steps after `seq` are unread."""

    seq: Seq


@documented("GET", "See how far you have read", response=ReadTo)
@documented("PUT", "Mark posts as read", request=ReadTo, response=ReadTo, description="The mark never goes back.")
@api_view(["GET", "PUT"])
def read_mark_detail(request: Request, encounter_id: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    if request.method == "PUT":
        mark_read(seat, parse(request.data, ReadTo).seq)
    return Response(ReadTo(read_to(seat)))
