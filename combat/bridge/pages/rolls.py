"""The page of free rolls."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from combat.bridge.flavours import flavour_for
from combat.bridge.rolling import AskedRoll, list_rolls, roll_freely
from combat.idempotency import form_key
from combat.pages.guards import attempt, guarded, private
from config.accounts.asking import caller
from rules.limits import Count
from rules.parsing import parse
from rules.problems import Problem


@require_http_methods(["GET", "HEAD", "POST"])
@private
@login_required
@guarded
def keep_rolls(request: HttpRequest) -> HttpResponse:
    roller, typed = caller(request), request.POST

    def act() -> str:
        asked = parse({name: typed.get(name, "") for name in AskedRoll.__struct_fields__}, AskedRoll)
        roll_freely(roller, asked, form_key(typed, asked))
        return request.path

    def draw(problems: list[Problem]) -> HttpResponse:
        before = parse(request.GET.get("before", 0), Count, "before")
        rolls = list_rolls(roller, before, flavour_for(request))
        latest = rolls.results[0].roll.notation if rolls.results else ""
        context = {"rolls": rolls, "before": before, "problems": problems, "notation": typed.get("notation", latest)}
        return render(request, "combat/bridge/rolls.html", context)

    return attempt(request, act, draw)
