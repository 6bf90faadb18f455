"""Opening a new encounter."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.current_user import caller
from combat.services.encounters import Opening, open_encounter
from combat.views.forms import NewEncounterForm
from combat.views.options import as_typed
from core.refusals import form_for, render_form, show_refusal
from core.site import current_site
from rules.common.options import setting_fields, spell_settings
from rules.common.state import Settings
from rules.parsing import parse
from rules.registry import game_of, offered_games
from rules.system import Game


def typed_settings(request: HttpRequest, game: Game) -> dict[str, object]:
    """A box that is not ticked is not sent."""
    fields = setting_fields(game.fights, Settings())
    return {
        field.name: field.name in request.POST if field.kind == "flag" else request.POST[field.name].strip()
        for field in fields
        if field.kind == "flag" or field.name in request.POST
    }


@login_required
def start_encounter(request: HttpRequest) -> HttpResponse:
    site = current_site()
    game = game_of(request.GET.get("ruleset", site.default_ruleset))
    form = form_for(request, NewEncounterForm)
    if form.is_valid():
        with show_refusal(request, form):
            asked = {**form.cleaned_data, "ruleset": game.id, "settings": typed_settings(request, game)}
            return redirect(open_encounter(caller(request), parse(asked, Opening)))

    fields = setting_fields(game.fights, site.encounter)
    context = {
        "game": game,
        "games": offered_games(),
        "fields": [as_typed(field, request.POST) for field in fields] if form.is_bound else fields,
        "defaults": spell_settings(game.fights, site.encounter),
    }
    return render_form(request, "combat/new.html", form, context)
