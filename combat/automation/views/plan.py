"""The page for planning a turn. Until it is sent, the plan lives in the form, so that half of one never plays."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from accounts.drafts.forms import posting_drafts
from combat.access import Seat, seat_at
from combat.automation import plans
from combat.automation.access import run_by
from combat.automation.moves import as_moves, read_moves, word_move
from combat.views.menu_groups import draw_menu
from combat.views.options import read_carried, read_option, read_since
from combat.visibility.board import seen_seq
from core.refusals import form_for, render_form, show_refusal
from rules.common import order
from rules.common.intents import Intent
from rules.fields import Choice, Field
from rules.parsing import parse
from rules.problems import Refusal
from rules.storage import dump, plain

ACCEPT = Field(
    "accept",
    "Play it even if by then there are",
    "many",
    ("good_conditions",),
    (
        Choice("attacks", "New attacks or wind-ups", "taken as they come, with their conditions"),
        Choice("bad_conditions", "New harmful conditions"),
        Choice("good_conditions", "New helpful conditions"),
    ),
    help="It always stops if a target falls or changes form, and before a knock-out.",
)


@require_http_methods(["GET", "HEAD", "POST"])
def plan_turn(request: HttpRequest, encounter_id: str, combatant: str) -> HttpResponse:
    seat = seat_at(request.user, encounter_id)
    run_by(seat, combatant)
    form, typed = form_for(request, forms.Form), request.POST
    moves: list[Intent] = []
    if form.is_valid():
        with show_refusal(request, form):
            moves = read_moves(seat, combatant, map(read_carried, typed.getlist("planned")))
            match typed.get("do"):
                case "discard":
                    return discard_plan(request, seat, combatant)
                case "save":
                    return save_plan(request, seat, combatant, moves)
            moves = edited(seat, combatant, moves, typed)
    elif plan := plans.plan_of(seat, combatant):
        moves = read_moves(seat, combatant, plans.draft_of(plan).steps)
    if form.errors:
        # The refusal may be that the fight has moved on.
        seat = seat_at(request.user, encounter_id)
    context = describe_plan(seat, combatant, moves, typed, refused=bool(form.errors))
    return render_form(request, "combat/automation/plan.html", form, context)


def discard_plan(request: HttpRequest, seat: Seat, actor: str) -> HttpResponse:
    with posting_drafts(request):
        plans.discard_plan(seat, actor)
    messages.success(request, "The plan is discarded.")
    return redirect(seat.encounter)


def save_plan(request: HttpRequest, seat: Seat, actor: str, moves: list[Intent]) -> HttpResponse:
    typed = request.POST
    sent = {"steps": [*map(plain, moves)], "text": typed.get("text", ""), "accept": typed.getlist("accept")}
    with posting_drafts(request, stays=True):
        plans.save_plan(seat, actor, parse({**sent, "since": read_since(typed)}, plans.Draft))
    messages.success(request, "Your plan is in. It plays as soon as it may.")
    return redirect(seat.encounter)


def edited(seat: Seat, actor: str, moves: list[Intent], typed: QueryDict) -> list[Intent]:
    if "remove" in typed:
        return [move for place, move in enumerate(moves) if str(place) != typed["remove"]]
    longer = as_moves(seat, actor, [*moves, read_option(seat.encounter.game, typed, typed.get("step", ""))])
    plans.options_after(seat, actor, longer)
    return longer


def describe_plan(seat: Seat, actor: str, moves: list[Intent], typed: QueryDict, refused: bool) -> dict[str, Any]:
    encounter, scene = seat.encounter, seat.scene
    one, plan = scene.state.combatants[actor], plans.plan_of(seat, actor)
    closed, options, following, flaw = plans.why_no_plan(scene.state, actor), [], [], ""
    if not closed:
        try:
            options = following = plans.options_after(seat, actor, ())
            following = plans.options_after(seat, actor, moves) if moves else options
        except Refusal as refusal:
            following, flaw = [], str(refusal)
    accepted = tuple(typed.getlist("accept")) if typed else tuple(plan.accept.split()) if plan else ACCEPT.value
    card = encounter.game.fights.card(scene, one, seat.viewer)
    # Adding a step draws the page again, but what came in meanwhile has not been accepted by that.
    since = "" if refused else typed.get("since", "")
    return {
        "encounter": encounter,
        "one": one,
        "plan": plan,
        "current": any((each.actor, each.user) == (actor, seat.person.pk) for each in encounter.ledger.current_plans()),
        "unsent": bool(typed),
        "closed": closed,
        "flaw": flaw,
        "up": one in order.waiting_on(scene.state),
        "moves": [(word_move(seat, move, options), dump(move)) for move in moves],
        "more": any(not option.reason for option in following),
        "menu": draw_menu(following, card.incoming or (), encounter.ruleset, typed if refused else None),
        "text": typed.get("text", "") if typed else plan.text if plan else "",
        "accept": ACCEPT.holding(accepted),
        "card": card,
        "chips": card.marks + (card.conditions or ()),
        "since": since or seen_seq(encounter.seq, encounter.ledger, seat.viewer),
    }
