"""Joining with a character, and adding enemies."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from msgspec import Struct

from characters.bestiary import enemies_for
from characters.library import approved_books, books_of
from combat.access import gm_seat_at, is_invited, seat_at
from combat.clearing import clear_fallen
from combat.joining import accept_invite, add_from_bestiary, join_with_book
from combat.log import write_once
from combat.pages.guards import attempt, guarded
from rules.limits import Name, Number
from rules.parsing import parse
from rules.problems import Problem
from rules.table.lines import spell_names

MOST_UNREADY = 5


class Reinforcements(Struct):
    enemy: Name = ""
    count: Number = 1
    side: Name = "foes"
    hidden: bool = False


@login_required
@guarded
def join_encounter(request: HttpRequest, encounter_id: str, invite: str = "") -> HttpResponse:
    seat = seat_at(request.user, encounter_id, invite)
    if not is_invited(seat.encounter, invite):
        seat.require_member()

    def act() -> str:
        if "book" in request.POST:
            join_with_book(seat, request.POST["book"], invite)
        else:
            accept_invite(seat, invite)
        if "make" in request.POST:
            back = {"ruleset": seat.encounter.ruleset, "next": reverse("join", args=[seat.encounter.id])}
            return reverse("new_book", query=back)
        return seat.encounter.get_absolute_url()

    def draw(problems: list[Problem]) -> HttpResponse:
        books = approved_books(seat.person, seat.encounter.ruleset)
        unready = books_of(seat.person).filter(ruleset=seat.encounter.ruleset, approved=None)[:MOST_UNREADY]
        context = {"seat": seat, "encounter": seat.encounter, "books": books, "unready": unready, "problems": problems}
        return render(request, "combat/join.html", context)

    return attempt(request, act, draw)


@guarded
def add_enemies(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = gm_seat_at(request.user, encounter_id)

    def act() -> str:
        if "clear" in request.POST:
            write_once(seat, f"{request.POST.get('nonce')} clear", clear_fallen)
            return request.path
        asked = parse({name: request.POST.get(name, "").strip() for name in request.POST}, Reinforcements)
        key = f"{request.POST['nonce']} {asked}" if "nonce" in request.POST else ""
        write_once(seat, key, lambda log: add_from_bestiary(log, asked.enemy, asked.side, asked.hidden, asked.count))
        return request.path

    def draw(problems: list[Problem]) -> HttpResponse:
        present = seat.scene.state.present()
        context = {
            "encounter": seat.encounter,
            "beasts": enemies_for(seat.person, seat.encounter.ruleset),
            "present": [one for one in present if one.npc and not one.down],
            "fallen": spell_names([one.name for one in present if one.npc and one.down]),
            "sides": dict.fromkeys(["foes", "heroes", *(one.side for one in present)]),
            "problems": problems,
        }
        return render(request, "combat/enemies.html", context)

    return attempt(request, act, draw)
