"""A combatant's own page: its sheet, and who runs it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from combat.access import Seat, seat_at
from combat.log import write_once
from combat.services.combatants import bring_in_revision, newer_revision
from combat.services.members import hand_over, name_stand_in
from combat.services.steps import Envelope, take_step
from combat.views.board import draw_place
from combat.views.forms import CombatantForm
from combat.visibility.board import board_now, see_sheet
from combat.visibility.members import see_members
from core.refusals import form_for, render_form, show_refusal
from rules.common.intents import Leave
from rules.problems import Refusal


def change_combatant(seat: Seat, combatant: str, do: str, user: str) -> None:
    match do:
        case "player":
            hand_over(seat, combatant, user)
        case "stand_in":
            name_stand_in(seat, combatant, user)
        case "revision":
            write_once(seat, "", lambda log: bring_in_revision(log, combatant))
        case "leave":
            take_step(seat, Leave(actor=combatant), Envelope())
        case _:
            raise Refusal("Choose what to change.")


def combatant_detail(request: HttpRequest, encounter_id: str, combatant: str) -> HttpResponse:
    seat = seat_at(request.user, encounter_id)
    seen = board_now(seat)
    place = next((place for place in seen.board.places if place.id == combatant), None)
    if place is None:
        raise Http404

    form = form_for(request, CombatantForm)
    if form.is_valid():
        with show_refusal(request, form):
            change_combatant(seat, combatant, **form.cleaned_data)
            messages.success(request, "Done.")
            return redirect(seat.encounter)

    members = see_members(seat)
    runs = seat.viewer.hears((combatant,)) and not seat.encounter.archived
    context = {
        "seat": seat,
        "encounter": seat.encounter,
        "place": place,
        "drawn": draw_place(place, seen.portraits.get(combatant, ""), seat.encounter.id, seat.encounter.ruleset),
        "outline": see_sheet(seat, combatant),
        "members": members,
        "player": next((each.name for each in members if place.id in each.plays), ""),
        "stand_in": next((each.name for each in members if place.id in each.stands_in), ""),
        "runs": runs,
        "newer": runs and newer_revision(seat.scene.state.combatants[combatant].sheet, seat.encounter.ruleset),
    }
    return render_form(request, "combat/combatant.html", form, context)
