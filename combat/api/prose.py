"""Previewing, editing and removing prose."""

from msgspec import Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import profile_of
from combat.access import seat_at
from combat.prose import checked_prose
from combat.services import prose_edits, reports
from combat.visibility.log import SeenStep
from combat.visibility.posts import find_step
from core.api import documented
from rules.parsing import parse


class Preview(Struct):
    html: str


@documented("POST", "Preview prose", request=prose_edits.Typed, response=Preview)
@api_view(["POST"])
def preview_prose(request: Request) -> Response:
    typed = parse(request.data, prose_edits.Typed)
    return Response(Preview(checked_prose(typed.text, typed.markup or profile_of(request.user).markup).html))


@documented("PUT", "Edit your prose", request=prose_edits.Typed, response=SeenStep)
@documented("DELETE", "Remove prose, as a moderator", status=204)
@api_view(["PUT", "DELETE"])
def prose_detail(request: Request, encounter_id: str, seq: int) -> Response:
    seat = seat_at(request.user, encounter_id)
    if request.method == "DELETE":
        reports.remove_prose(seat, seq)
        return Response(status=204)
    prose_edits.edit_prose(seat, seq, parse(request.data, prose_edits.Typed))
    return Response(find_step(seat, seq)[1])
