"""The directory, one entry in it, and a GM's page for listing an encounter and answering those who ask to join."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.current_user import caller
from accounts.drafts.forms import posting_drafts
from characters.views.shared import way_back
from combat.access import gm_seat_at
from community.directory import entries, follows, join_requests
from community.directory.forms import AskForm, EntryForm
from community.summaries import entry_of, summarise
from core.paging import page_of
from core.refusals import form_for, render_form, show_refusal
from rules.parsing import parse


@require_safe
@login_required
def entry_list(request: HttpRequest) -> HttpResponse:
    user, show = caller(request), request.GET.get("show", "")
    page = page_of(request, entries.directory(user, show))
    context = {
        "show": show,
        "shelves": [*entries.SHELVES, entries.FOLLOWING],
        "page": page,
        "summaries": summarise(user, list(page)),
    }
    return render(request, "community/directory/list.html", context)


@login_required
def entry_detail(request: HttpRequest, encounter_id: str) -> HttpResponse:
    user, encounter = caller(request), entries.listed_encounter(encounter_id)
    form = form_for(request, AskForm)
    if "take_back" in request.POST:
        join_requests.take_back(user, encounter)
        return redirect(request.path)
    if form.is_valid():
        with show_refusal(request, form):
            with posting_drafts(request):
                join_requests.ask_to_join(user, encounter, parse(form.cleaned_data, join_requests.Asking))
            return redirect(request.path)
    return render_form(request, "community/directory/entry.html", form, {"each": summarise(user, [encounter])[0]})


@require_POST
@login_required
def follow_encounter(request: HttpRequest, encounter_id: str) -> HttpResponse:
    encounter, following = entries.listed_encounter(encounter_id), "stop" not in request.POST
    follows.set_following(caller(request), encounter, following)
    messages.success(request, f"You {'now' if following else 'no longer'} follow {encounter.title}.")
    return redirect(way_back(request) or follows.address_of(encounter))


def edit_listing(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = gm_seat_at(request.user, encounter_id)
    entry = entry_of(seat.encounter)
    initial = {"recruiting": entry.recruiting, "pitch": entry.pitch} if entry else {"recruiting": True}
    form = form_for(request, EntryForm, initial=initial)
    if "unlist" in request.POST:
        entries.unlist_encounter(seat)
        messages.success(request, "It is no longer listed.")
        return redirect(request.path)
    if form.is_valid():
        with show_refusal(request, form):
            with posting_drafts(request, stays=True):
                entries.list_encounter(seat, parse(form.cleaned_data, entries.EntryTerms))
            messages.success(request, "It is listed for the site's members.")
            return redirect(request.path)
    context = {"encounter": seat.encounter, "entry": entry, "page": page_of(request, join_requests.waiting(seat))}
    return render_form(request, "community/directory/listing.html", form, context)


@require_POST
def answer_request(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat, accept = gm_seat_at(request.user, encounter_id), "accept" in request.POST
    with show_refusal(request):
        join_requests.answer(seat, request.POST.get("user", ""), join_requests.JoinAnswer(accept))
        messages.success(request, "They have a seat, and have been told." if accept else "They have been told.")
    return redirect("listing", encounter_id)
