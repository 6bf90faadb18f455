"""The standing orders page."""

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from accounts.models import profile_of
from combat.access import Seat, seat_at
from combat.automation import standing_orders
from combat.automation.access import run_by, tactics_at
from combat.views.options import draw_options, key_of, read_carried, refilled
from core.refusals import form_for, render_form, show_refusal
from rules.problems import Refusal
from rules.storage import dump
from rules.tactics import Order


def edited(seat: Seat, combatant: str, typed: QueryDict) -> list[Order]:
    """A button names its order and not its place, so pressing it twice cannot hit another."""
    if typed.get("do") == "sensible":
        return standing_orders.sensible_orders(seat, combatant)
    if typed.get("do") == "clear":
        return []
    orders = standing_orders.orders_of(seat.encounter, combatant)
    if named := typed.get("remove") or typed.get("raise"):
        order = tactics_at(seat.encounter).read_order(read_carried(named))
        if order in orders:
            place = orders.index(order)
            del orders[place]
            if "raise" in typed:
                orders.insert(max(place - 1, 0), order)
        return orders
    pressed = typed.get("step", "").partition(" ")[0]
    for option in standing_orders.order_menu(seat, combatant):
        if key_of(option) == pressed and isinstance(new := refilled(option, typed).as_offered(), Order):
            return [*orders, new]
    raise Refusal("Choose an order from the menu.")


@require_http_methods(["GET", "HEAD", "POST"])
def give_orders(request: HttpRequest, encounter_id: str, combatant: str) -> HttpResponse:
    seat = seat_at(request.user, encounter_id)
    one, encounter = run_by(seat, combatant), seat.encounter
    form = form_for(request, forms.Form)
    if form.is_valid():
        with show_refusal(request, form):
            if "away" in request.POST:
                standing_orders.set_away(seat.person, request.POST["away"] == "true")
            else:
                standing_orders.set_orders(seat, combatant, edited(seat, combatant, request.POST))
            return redirect(request.path)
    orders = standing_orders.orders_of(encounter, combatant)
    context = {
        "encounter": encounter,
        "one": one,
        "orders": list(zip(standing_orders.word_orders(seat, orders), map(dump, orders), strict=True)),
        "menu": draw_options(standing_orders.order_menu(seat, combatant), encounter.ruleset, request.POST),
        "own": combatant in seat.viewer.controls,
        "has_player": combatant in encounter.ledger.players,
        "away": profile_of(seat.person).away,
    }
    return render_form(request, "combat/automation/orders.html", form, context)
