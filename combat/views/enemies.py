"""Adding enemies, and clearing away the fallen."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from msgspec import Struct

from characters.bestiary import enemies_for
from combat.access import Seat, gm_seat_at
from combat.idempotency import form_key
from combat.log import write_once
from combat.services.combatants import add_from_bestiary
from combat.services.fallen import clear_fallen
from combat.views.forms import EnemiesForm
from combat.views.join import start_address
from core.refusals import form_for, render_form, show_refusal
from rules.common.lines import spell_names
from rules.limits import Name, Number
from rules.parsing import parse


class Reinforcements(Struct):
    enemy: Name = ""
    count: Number = 1
    side: Name = "foes"
    hidden: bool = False


def reinforce(seat: Seat, form: EnemiesForm, typed: QueryDict) -> None:
    asked = parse({name: value for name, value in form.cleaned_data.items() if name in typed}, Reinforcements)
    key = form_key(typed, asked)
    write_once(seat, key, lambda log: add_from_bestiary(log, asked.enemy, asked.side, asked.hidden, asked.count))


def add_enemies(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = gm_seat_at(request.user, encounter_id)
    form = form_for(request, EnemiesForm)
    if form.is_valid():
        with show_refusal(request, form):
            if "clear" in request.POST:
                write_once(seat, form_key(request.POST, "clear"), clear_fallen)
            else:
                reinforce(seat, form, request.POST)
            return redirect(request.path)

    present, settings = seat.scene.state.present(), seat.scene.state.settings
    standing = [one for one in present if one.npc and not one.down]
    context = {
        "encounter": seat.encounter,
        "beasts": [beast.suited(settings) for beast in enemies_for(seat.person, seat.encounter.ruleset)],
        "new_enemy": start_address(seat, "new_enemy", request.path),
        "present": [f"{one.name} (hidden)" if one.hidden else one.name for one in standing],
        "fallen": spell_names([one.name for one in present if one.npc and one.down]),
        "sides": dict.fromkeys(["foes", "heroes", *(one.side for one in present)]),
    }
    return render_form(request, "combat/enemies.html", form, context)
