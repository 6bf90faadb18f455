"""The page of free rolls."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from accounts.current_user import caller
from combat.forum.flavours import flavour_for
from combat.forum.forms import RollForm
from combat.forum.free_rolls import AskedRoll, list_rolls, roll_freely
from combat.idempotency import form_key
from combat.views.shared import private
from core.refusals import form_for, render_form, show_refusal
from rules.limits import Count
from rules.parsing import parse


@require_http_methods(["GET", "HEAD", "POST"])
@private
@login_required
def roll_list(request: HttpRequest) -> HttpResponse:
    roller, form = caller(request), form_for(request, RollForm)
    if form.is_valid():
        with show_refusal(request, form):
            asked = parse(form.cleaned_data, AskedRoll)
            roll_freely(roller, asked, form_key(request.POST, asked))
            return redirect(request.path)
    before = parse(request.GET.get("before", 0), Count, "before")
    rolls = list_rolls(roller, before, flavour_for(request))
    if rolls.results:
        form.initial["notation"] = rolls.results[0].roll.notation
    return render_form(request, "combat/forum/rolls.html", form, {"rolls": rolls, "before": before})
