"""Opening a new encounter."""

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.current_user import caller
from combat.services.encounters import Opening, open_encounter
from combat.views.guards import attempt
from combat.views.options import as_typed
from rules.common.options import setting_fields, spell_settings
from rules.common.state import Settings
from rules.parsing import parse
from rules.problems import Problem
from rules.registry import game_of, games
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
    game = game_of(request.GET.get("ruleset", settings.DEFAULT_RULESET))

    def act() -> str:
        typed = {"title": request.POST.get("title", ""), "public": "public" in request.POST}
        opening = parse({**typed, "ruleset": game.id, "settings": typed_settings(request, game)}, Opening)
        return open_encounter(caller(request), opening).get_absolute_url()

    def draw(problems: list[Problem]) -> HttpResponse:
        fields = setting_fields(game.fights, Settings())
        if problems:
            fields = [as_typed(field, request.POST) for field in fields]
        defaults = spell_settings(game.fights, Settings())
        context = {
            "game": game,
            "games": games().values(),
            "fields": fields,
            "defaults": defaults,
            "problems": problems,
        }
        return render(request, "combat/new.html", context)

    return attempt(request, act, draw)
