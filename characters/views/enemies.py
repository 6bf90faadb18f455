"""The bestiary's pages."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.current_user import caller
from characters import bestiary
from characters.views.builder import builder_url
from core.fragments import draw
from core.paging import page_of
from rules.registry import find_game, offered_games


@login_required
def list_enemies(request: HttpRequest) -> HttpResponse:
    user = caller(request)
    source, ruleset, search = (request.GET.get(name, "").strip() for name in ("shelf", "ruleset", "q"))
    source, ruleset = source if source in bestiary.SHELVES else "own", ruleset if find_game(ruleset) else ""
    page = page_of(request, bestiary.shelf(user, source, ruleset, search))
    context = {
        "page": page,
        "beasts": bestiary.as_beasts(page, user),
        "shelves": bestiary.SHELVES.items(),
        "source": source,
        "games": offered_games(),
        "ruleset": ruleset,
        "search": search,
    }
    return render(request, "characters/bestiary.html", context)


@login_required
def show_enemy(request: HttpRequest, enemy_id: str) -> HttpResponse:
    beast = bestiary.visible_enemy(caller(request), enemy_id)
    outline = beast.game.npcs.outline(beast.sheet)
    sections = draw("characters/parts/sections.html", outline=outline, ruleset=beast.ruleset)
    return render(request, "characters/enemy.html", {"beast": beast, "outline": outline, "sections": sections})


@require_POST
@login_required
def clone_enemy(request: HttpRequest, enemy_id: str) -> HttpResponse:
    user = caller(request)
    return redirect(builder_url(request, bestiary.clone(user, bestiary.visible_enemy(user, enemy_id))))


@require_POST
@login_required
def share_enemy(request: HttpRequest, enemy_id: str) -> HttpResponse:
    user = caller(request)
    beast, shared = bestiary.visible_enemy(user, enemy_id), request.POST.get("shared") == "true"
    bestiary.share(user, enemy_id, shared=shared)
    messages.success(request, f"{beast.name} is {'shared with everyone on the site' if shared else 'private'}.")
    return redirect("enemy", enemy_id) if beast.source == "own" else redirect("bestiary")
