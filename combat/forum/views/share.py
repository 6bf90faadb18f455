"""Sharing an encounter, and importing one."""

from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from accounts.current_user import caller
from combat.access import seat_at
from combat.forum import status_cards
from combat.forum.copied_posts import status_block
from combat.forum.flavours import flavour_for
from combat.forum.forms import ImportForm
from combat.forum.transcripts import export, upload
from combat.forum.views.card_buttons import act_on_cards, way_back
from combat.views.shared import private
from core.limits import takes_upload
from core.markup.flavours import Flavour
from core.refusals import form_for, render_form, show_refusal


@require_http_methods(["GET", "HEAD", "POST"])
@private
def share_encounter(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat, flavour = seat_at(request.user, encounter_id), flavour_for(request)
    form = form_for(request, forms.Form)
    if form.is_valid():
        with show_refusal(request, form):
            messages.success(request, act_on_cards(request, seat))
            return redirect(way_back(request))
    context = {
        "encounter": seat.encounter,
        "seat": seat,
        "flavour": flavour,
        "flavours": Flavour.choices,
        "status": status_block(seat, "", flavour),
        "cards": status_cards.list_cards(seat, flavour) if seat.member else [],
    }
    return render_form(request, "combat/forum/share.html", form, context)


@require_safe
def export_transcript(request: HttpRequest, encounter_id: str) -> HttpResponse:
    response = export.export(seat_at(request.user, encounter_id), request.GET, flavour_for(request))
    return cast(HttpResponse, response)


@takes_upload(upload.MEGABYTES)
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def import_transcript(request: HttpRequest) -> HttpResponse:
    form = form_for(request, ImportForm)
    if form.is_valid():
        with show_refusal(request, form):
            encounter = upload.import_transcript(caller(request), form.cleaned_data["file"])
            messages.success(request, "The transcript is imported.")
            return redirect(encounter)
    return render_form(request, "combat/forum/import.html", form)
