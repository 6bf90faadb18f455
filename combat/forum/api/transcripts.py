"""Exporting and importing transcripts."""

from typing import Any

from django.http import StreamingHttpResponse
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current_user import caller
from combat.access import seat_at
from combat.api.schemas import SeenEncounter, shape_encounter
from combat.forum.flavours import FLAVOUR, flavour_for
from combat.forum.transcripts import export, upload
from core.api import documented
from core.limits import takes_upload


@documented(
    "GET",
    "Export the transcript",
    response=dict[str, Any],
    media=[media for form, (media, _) in export.FORMS.items() if form != "json"],
    query={"as": f"One of {', '.join(export.FORMS)}.", "secrets": "For a GM: true to include them.", **FLAVOUR},
)
@api_view(["GET"])
def export_transcript(request: Request, encounter_id: str) -> StreamingHttpResponse:
    return export.export(seat_at(request.user, encounter_id), request.GET, flavour_for(request))


@takes_upload(upload.MEGABYTES)
@documented("POST", "Import a JSON transcript, as its GM", request=dict[str, Any], response=SeenEncounter, status=201)
@api_view(["POST"])
def import_transcript(request: Request) -> Response:
    # The body is not parsed as other requests are, since a transcript is read one post at a time.
    encounter = upload.import_transcript(caller(request), request.stream)
    return Response(shape_encounter(seat_at(request.user, encounter.id)), status=201)
