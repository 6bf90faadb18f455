"""Saving an encounter's set-up, and choosing one to use."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from combat.access import gm_seat_at
from combat.gm import set_ups
from combat.idempotency import form_key
from combat.log import write_once
from core.paging import page_of
from core.refusals import form_for, render_form, show_refusal
from rules.limits import NAME_LENGTH
from rules.parsing import parse
from rules.set_ups import contents_of

PAGE_SIZE = 10


class SavingForm(forms.Form):
    name = forms.CharField(label="Name", required=False, max_length=NAME_LENGTH)
    before_fight = forms.BooleanField(label="As it stood just before the last fight began", required=False)


@require_http_methods(["GET", "HEAD", "POST"])
def set_up_list(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat, typed = gm_seat_at(request.user, encounter_id), request.POST
    encounter, family = seat.encounter, seat.encounter.game.family
    form = form_for(request, SavingForm, initial={"name": encounter.title, "before_fight": seat.scene.state.fighting})
    if form.is_valid():
        with show_refusal(request, form):
            if "use" in typed:
                set_up = set_ups.find_set_up(seat.person, typed["use"], family)
                write_once(seat, form_key(typed, typed["use"]), lambda log: set_ups.use_set_up(log, set_up))
                messages.success(request, f"“{set_up.name}” is set up. {set_up.advice}")
                return redirect(encounter)
            if "delete" in typed:
                set_ups.delete_set_up(seat.person, typed["delete"])
                messages.success(request, "The set-up is deleted.")
            else:
                saved = set_ups.save_set_up(seat, parse(form.cleaned_data, set_ups.Saving))
                messages.success(request, f"“{saved.name}” is saved. You can use it in any encounter of this game.")
            return redirect(request.path)
    page = page_of(request, set_ups.set_ups_for(seat.person, family), PAGE_SIZE)
    read = ((each, set_ups.read_listed(each)) for each in page)
    context = {
        "encounter": encounter,
        "page": page,
        "set_ups": [(each, set_up, contents_of(set_up)) for each, set_up in read],
        "has_fought": set_ups.scene_before_fight(encounter) is not None,
    }
    return render_form(request, "combat/gm/set_ups.html", form, context)
