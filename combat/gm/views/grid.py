"""The grid: everyone's pools, conditions and cooldowns, and the round, in one form."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.drafts.forms import posting_drafts
from combat.access import Seat, gm_seat_at
from combat.gm.grid import save_grid
from combat.gm.grid_forms import RoundForm, RowForm, conditions_at
from combat.idempotency import form_key
from combat.services.steps import prose_of
from combat.visibility.board import board_now
from core.refusals import form_for, show_refusal
from rules.common.intents import Adjust, Intent
from rules.common.lines import spell_names
from rules.parsing import parse


def save(request: HttpRequest, seat: Seat, rows: list[RowForm], round_form: RoundForm) -> None:
    adjustments = [change for row in rows if row.is_bound for change in row.changes()]
    changes: list[Intent] = [*adjustments]
    if round_form.is_bound:
        changes = [*round_form.opening(), *changes, *round_form.changes()]
    prose = prose_of(seat, parse(request.POST.get("text", ""), str, "text"))
    typed = sorted(pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
    with posting_drafts(request):
        save_grid(seat, changes, prose, form_key(request.POST, typed))
    if any(row.conditions for row in rows) and (tags := new_tags(adjustments)):
        messages.info(request, f"Saved as tags, which no rule acts on: {spell_names(tags)}.")


def new_tags(adjustments: list[Adjust]) -> list[str]:
    """A condition that was mistyped becomes one, which the GM must be told."""
    return list(dict.fromkeys(each.tag for each in adjustments if each.tag and each.turns != 0))


@require_http_methods(["GET", "HEAD", "POST"])
def edit_grid(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = gm_seat_at(request.user, encounter_id)
    form, typed, conditions = form_for(request, forms.Form), request.POST, conditions_at(seat)
    rows = [RowForm(seat, place, conditions, typed) for place in board_now(seat).board.places]
    round_form = RoundForm(seat.scene.state, typed)
    parts = (form, round_form, *rows)
    if form.is_valid() and not any(part.errors for part in parts):
        with show_refusal(request, form):
            save(request, seat, rows, round_form)
            return redirect(seat.encounter)
    context = {
        "encounter": seat.encounter,
        "form": form,
        "rows": rows,
        "round": round_form if seat.encounter.game.fights.has_turns else None,
        "fighting": seat.scene.state.fighting,
        "text": typed.get("text", ""),
        "refused": (refused := any(part.errors for part in parts)),
    }
    return render(request, "combat/gm/grid.html", context, status=400 if refused else 200)
