"""The page of free rolls."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from accounts.current_user import caller
from combat.forum.flavours import flavour_for
from combat.forum.free_rolls import AskedRoll, list_rolls, roll_freely
from combat.idempotency import form_key
from combat.views.guards import attempt, private
from rules.limits import Count
from rules.parsing import parse
from rules.problems import Problem


@require_http_methods(["GET", "HEAD", "POST"])
@private
@login_required
def roll_list(request: HttpRequest) -> HttpResponse:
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
        return render(request, "combat/forum/rolls.html", context)

    return attempt(request, act, draw)
