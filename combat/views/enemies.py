"""Adding enemies, and clearing away the fallen."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from msgspec import Struct

from characters.bestiary import enemies_for
from combat.access import gm_seat_at
from combat.idempotency import form_key
from combat.log import write_once
from combat.services.combatants import add_from_bestiary
from combat.services.fallen import clear_fallen
from combat.views.guards import attempt
from combat.views.join import start_address
from rules.common.lines import spell_names
from rules.limits import Name, Number
from rules.parsing import parse
from rules.problems import Problem


class Reinforcements(Struct):
    enemy: Name = ""
    count: Number = 1
    side: Name = "foes"
    hidden: bool = False


def add_enemies(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = gm_seat_at(request.user, encounter_id)

    def act() -> str:
        if "clear" in request.POST:
            write_once(seat, form_key(request.POST, "clear"), clear_fallen)
            return request.path
        asked = parse({name: request.POST.get(name, "").strip() for name in request.POST}, Reinforcements)
        key = form_key(request.POST, asked)
        write_once(seat, key, lambda log: add_from_bestiary(log, asked.enemy, asked.side, asked.hidden, asked.count))
        return request.path

    def draw(problems: list[Problem]) -> HttpResponse:
        present, settings = seat.scene.state.present(), seat.scene.state.settings
        context = {
            "encounter": seat.encounter,
            "beasts": [beast.suited(settings) for beast in enemies_for(seat.person, seat.encounter.ruleset)],
            "new_enemy": start_address(seat, "new_enemy", request.path),
            "present": [one for one in present if one.npc and not one.down],
            "fallen": spell_names([one.name for one in present if one.npc and one.down]),
            "sides": dict.fromkeys(["foes", "heroes", *(one.side for one in present)]),
            "problems": problems,
        }
        return render(request, "combat/enemies.html", context)

    return attempt(request, act, draw)
