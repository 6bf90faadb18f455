"""The bestiary's pages."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from characters import bestiary
from characters.views.builder import builder_url
from characters.views.shared import member_page, page_of
from core.fragments import draw
from rules.registry import games


@member_page
def list_enemies(request: HttpRequest, user: User) -> HttpResponse:
    source, ruleset, search = (request.GET.get(name, "").strip() for name in ("shelf", "ruleset", "q"))
    source, ruleset = source if source in bestiary.SHELVES else "own", ruleset if ruleset in games() else ""
    page = page_of(request, bestiary.shelf(user, source, ruleset, search))
    context = {
        "page": page,
        "beasts": bestiary.as_beasts(page, user),
        "shelves": bestiary.SHELVES.items(),
        "source": source,
        "games": games().values(),
        "ruleset": ruleset,
        "search": search,
    }
    return render(request, "characters/bestiary.html", context)


@member_page
def show_enemy(request: HttpRequest, user: User, enemy_id: str) -> HttpResponse:
    beast = bestiary.visible_enemy(user, enemy_id)
    outline = beast.game.npcs.outline(beast.sheet)
    sections = draw("characters/parts/sections.html", outline=outline, ruleset=beast.ruleset)
    return render(request, "characters/enemy.html", {"beast": beast, "outline": outline, "sections": sections})


@require_POST
@member_page
def clone_enemy(request: HttpRequest, user: User, enemy_id: str) -> HttpResponse:
    return redirect(builder_url(request, bestiary.clone(user, bestiary.visible_enemy(user, enemy_id))))


@require_POST
@member_page
def share_enemy(request: HttpRequest, user: User, enemy_id: str) -> HttpResponse:
    beast, shared = bestiary.visible_enemy(user, enemy_id), request.POST.get("shared") == "true"
    bestiary.share(user, enemy_id, shared=shared)
    messages.success(request, f"{beast.name} is {'shared with everyone on the site' if shared else 'private'}.")
    return redirect("enemy", enemy_id) if beast.source == "own" else redirect("bestiary")
