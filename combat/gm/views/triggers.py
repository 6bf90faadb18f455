"""The list of an encounter's triggers."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from combat.access import gm_seat_at
from combat.gm.models import SceneDraft
from combat.gm.scene_drafts import open_draft, open_trigger, unfinished_trigger
from combat.gm.triggers import trigger_builder
from combat.services.steps import Envelope, take_step
from core.refusals import form_for, render_form, show_refusal
from rules import limits
from rules.common.intents import RemoveTrigger
from rules.parsing import parse
from rules.problems import Refusal
from rules.triggers.wording import listed


@require_http_methods(["GET", "HEAD", "POST"])
def trigger_list(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat, typed = gm_seat_at(request.user, encounter_id), request.POST
    starters = trigger_builder(seat.encounter, seat.person).starters()
    form = form_for(request, forms.Form)
    if form.is_valid():
        with show_refusal(request, form):
            if "remove" in typed:
                take_step(seat, parse({"trigger": typed["remove"]}, RemoveTrigger), Envelope())
                return redirect(request.path)
            if "edit" in typed:
                return redirect("build_scene_draft", open_trigger(seat, typed["edit"]).id)
            if (starter := starters.get(typed.get("new", ""))) is None:
                raise Refusal("Choose what sets the new trigger off.")
            return redirect("build_scene_draft", open_draft(seat, SceneDraft.About.TRIGGER, "", starter, base="").id)
    context = {
        "encounter": seat.encounter,
        "triggers": listed(seat.encounter.game, seat.scene),
        "starters": starters,
        "unfinished": unfinished_trigger(seat),
        "most": limits.TRIGGERS,
    }
    return render_form(request, "combat/gm/triggers.html", form, context)
