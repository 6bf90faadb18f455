"""Joining an encounter, with a character or without."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from characters.library import approved_books, books_of
from combat.access import is_invited, seat_at
from combat.joining import accept_invite, join_with_book
from combat.pages.guards import attempt, guarded
from rules.problems import Problem

MOST_UNREADY = 5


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
