"""Transcripts, and a person's own data."""

from typing import Any

from django.http import StreamingHttpResponse
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from combat.access import seat_at
from combat.api.shapes import SeenEncounter, shape_encounter
from combat.bridge import leaving, own_data
from combat.bridge.flavours import FLAVOUR, flavour_for
from combat.bridge.transcripts import exporting, importing
from config.accounts.asking import caller
from config.api import documented
from config.limits import takes_upload
from rules.parsing import parse


@documented(
    "GET",
    "Export the transcript",
    response=dict[str, Any],
    media=[media for form, (media, _) in exporting.FORMS.items() if form != "json"],
    query={"as": f"One of {', '.join(exporting.FORMS)}.", "secrets": "For a GM: true to include them.", **FLAVOUR},
)
@api_view(["GET"])
def export_transcript(request: Request, encounter_id: str) -> StreamingHttpResponse:
    return exporting.export(seat_at(request.user, encounter_id), request.GET, flavour_for(request))


@takes_upload(importing.MEGABYTES)
@documented("POST", "Import a JSON transcript, as its GM", request=dict[str, Any], response=SeenEncounter, status=201)
@api_view(["POST"])
def import_transcript(request: Request) -> Response:
    # The body is not parsed as other requests are, since a transcript is read one post at a time.
    encounter = importing.import_transcript(caller(request), request.stream)
    return Response(shape_encounter(seat_at(request.user, encounter.id)), status=201)


@documented("GET", "Download your data", response=dict[str, Any])
@api_view(["GET"])
def download_data(request: Request) -> StreamingHttpResponse:
    return own_data.download_data(caller(request))


@documented("POST", "Delete your account", request=leaving.Farewell, status=204)
@api_view(["POST"])
def delete_account(request: Request) -> Response:
    leaving.delete_account(caller(request), parse(request.data, leaving.Farewell))
    return Response(status=204)
