"""Bringing enemies into the bestiary from their stat blocks."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.current_user import caller
from characters import bestiary, book_import, drafts
from characters.forms import ImportForm
from characters.views.builder import builder_url
from characters.views.shared import import_from
from core.refusals import form_for, render_form, show_refusal


@login_required
def import_enemies(request: HttpRequest) -> HttpResponse:
    form = form_for(request, ImportForm, ruleset=request.GET.get("ruleset"))
    form.fields["ruleset"].help_text = "Stat blocks are read for the Command System."
    if form.is_valid():
        with show_refusal(request, form):
            enemies = import_from(request, form, book_import.import_enemies)
            messages.success(request, f"Imported: {', '.join(enemy.title for enemy in enemies)}.")
            if len(enemies) == 1:
                return redirect(builder_url(request, enemies[0]))
            if unsure := [enemy.title for enemy in enemies if drafts.loose_ends(enemy)]:
                messages.warning(request, f"Edit these to see what needs a look: {', '.join(unsure)}.")
            return redirect("bestiary")
    return render_form(request, "characters/import_enemies.html", form)


@require_POST
@login_required
def tie_loose_ends(request: HttpRequest, enemy_id: str) -> HttpResponse:
    enemy = bestiary.own_enemy(caller(request), enemy_id)
    drafts.tie_loose_ends(enemy)
    return redirect(builder_url(request, enemy, request.GET.get("page", "")))
