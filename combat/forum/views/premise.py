"""The story so far, which every reader can open and a GM can change."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from django.views.decorators.vary import vary_on_headers

from accounts.drafts.forms import posting_drafts
from accounts.drafts.merge import digest, plain_lines
from accounts.drafts.store import drafts_of
from combat.access import Seat, seat_at
from combat.forum.forms import PremiseForm
from combat.forum.premise import PremiseChanges, change_premise, see_premise
from combat.views.shared import is_live, private
from core.refusals import form_for, render_form, show_refusal
from rules.parsing import parse


def base_for(seat: Seat, prefix: str, premise: str) -> str:
    """A draft keeps the base that it was begun on, so that saving it cannot wipe what a co-GM has added since."""
    begun = drafts_of(seat.person).filter(key__startswith=prefix).exclude(text="").first()
    return begun.key.removeprefix(prefix) if begun else digest(premise)


@require_http_methods(["GET", "HEAD", "POST"])
@private
@vary_on_headers("HX-Request")
def premise_detail(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = seat_at(request.user, encounter_id)
    seen = see_premise(seat.encounter)
    context = {"encounter": seat.encounter, "seat": seat, "seen": seen}
    if is_live(request) and request.method != "POST":
        return render(request, "combat/forum/premise_text.html", context)
    prefix = f"{request.path}#"
    base = base_for(seat, prefix, seen.premise) if seat.gm else ""
    form = form_for(request, PremiseForm, initial={"premise": seen.premise, "thread": seen.thread, "base": base})
    form.fields["premise"].widget.attrs["data-draft"] = prefix + base
    if form.is_valid():
        typed = form.cleaned_data
        with show_refusal(request, form):
            changes = parse({"premise": plain_lines(typed["premise"]), "thread": typed["thread"]}, PremiseChanges)
            with posting_drafts(request, stays=True):
                change_premise(seat, changes, typed["base"] or None)
            messages.success(request, "Saved.")
            return redirect(request.path)
    return render_form(request, "combat/forum/premise.html", form, context)
