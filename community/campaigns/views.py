"""A campaign's page, continuing in a new thread, and a character's encounters."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from characters.library import visible_book
from combat.access import gm_seat_at, seat_at
from combat.services import sequels
from combat.services.encounters import Changes, change_encounter
from community.campaigns import parts
from community.campaigns.forms import CampaignNameForm, ContinueForm
from community.summaries import entry_of, summarise
from core.paging import page_of
from core.refusals import form_for, render_form, show_refusal
from rules.parsing import parse


def campaign_detail(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = seat_at(request.user, encounter_id)
    campaign = parts.campaign_of(seat.encounter)
    form = form_for(request, CampaignNameForm, initial={"name": campaign.name if campaign else ""})
    if form.is_valid():
        with show_refusal(request, form):
            parts.rename(seat, parse(form.cleaned_data, parts.CampaignName))
            return redirect(request.path)
    known = parts.parts_of(request.user, seat.encounter, campaign)
    latest = parts.latest_after(request.user, seat.encounter, known)
    if latest and "latest" in request.GET:
        return redirect(latest)
    page = page_of(request, known)
    context = {
        "seat": seat,
        "encounter": seat.encounter,
        "campaign": campaign,
        "name": parts.name_of(campaign, known),
        "page": page,
        "summaries": summarise(request.user, list(page)),
        "latest": latest,
    }
    return render_form(request, "community/campaigns/campaign.html", form, context)


def continue_encounter(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = gm_seat_at(request.user, encounter_id)
    form = form_for(request, ContinueForm, seat=seat)
    if form.is_valid():
        with show_refusal(request, form):
            archive = form.cleaned_data.pop("archive", False)
            sequel = sequels.continue_encounter(seat, form.cleaned_data)
            if archive:
                change_encounter(seat, Changes(archived=True))
            messages.success(request, "The party is seated, and the members have been told.")
            return redirect(sequel)
    context = {
        "encounter": seat.encounter,
        "party": [one.name for one in sequels.party_of(seat)],
        "fighting": seat.scene.state.fighting,
        "listed": entry_of(seat.encounter) is not None,
    }
    return render_form(request, "community/campaigns/continue.html", form, context)


@require_safe
@login_required
def character_encounter_list(request: HttpRequest, book_id: str) -> HttpResponse:
    book = visible_book(request.user, book_id)
    page = page_of(request, parts.encounters_of(request.user, book))
    context = {"book": book, "page": page, "summaries": summarise(request.user, list(page))}
    return render(request, "community/campaigns/character.html", context)
