"""Sharing an encounter, and importing one."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.current_user import caller
from combat.access import seat_at
from combat.forum import status_cards
from combat.forum.copied_posts import status_block
from combat.forum.flavours import flavour_for
from combat.forum.transcripts import export, upload
from combat.forum.views.card_buttons import act_on_cards, way_back
from combat.views.guards import attempt, private
from core.limits import takes_upload
from core.markup.flavours import Flavour
from rules.problems import Problem


@require_http_methods(["GET", "HEAD", "POST"])
@private
def share_encounter(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat, flavour = seat_at(request.user, encounter_id), flavour_for(request)

    def act() -> str:
        messages.success(request, act_on_cards(request, seat))
        return way_back(request)

    def draw(problems: list[Problem]) -> HttpResponse:
        context = {
            "encounter": seat.encounter,
            "seat": seat,
            "problems": problems,
            "flavour": flavour,
            "flavours": Flavour.choices,
            "status": status_block(seat, "", flavour),
            "cards": status_cards.list_cards(seat, flavour) if seat.member else [],
        }
        return render(request, "combat/forum/share.html", context)

    return attempt(request, act, draw)


@require_safe
def export_transcript(request: HttpRequest, encounter_id: str) -> HttpResponse:
    response = export.export(seat_at(request.user, encounter_id), request.GET, flavour_for(request))
    return cast(HttpResponse, response)


@takes_upload(upload.MEGABYTES)
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def import_transcript(request: HttpRequest) -> HttpResponse:
    def act() -> str:
        file = request.FILES.get("file")
        return upload.import_transcript(caller(request), file).get_absolute_url()

    def draw(problems: list[Problem]) -> HttpResponse:
        return render(request, "combat/forum/import.html", {"problems": problems, "megabytes": upload.MEGABYTES})

    return attempt(request, act, draw, "The transcript is imported.")
