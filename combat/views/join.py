"""Joining an encounter, with a character or without."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from characters.library import approved_books, books_of, illegal_books, kindred
from combat.access import Seat, is_invited, seat_at
from combat.prose import render_prose
from combat.services.combatants import accept_invite, join_with_book
from combat.views.forms import JoinForm
from core.errors import refuse
from core.refusals import form_for, render_form, show_refusal
from rules.common.state import Settings

MOST_UNREADY = 5


def start_address(seat: Seat, route: str, back: str) -> str:
    """Where to make a sheet that suits this encounter. The address carries the settings that are not the usual."""
    settings, usual = seat.scene.state.settings, Settings()
    names = [name for name in seat.encounter.game.fights.settings if getattr(settings, name) != getattr(usual, name)]
    query = {"ruleset": seat.encounter.ruleset, "next": back} | {name: getattr(settings, name) for name in names}
    return reverse(route, query=query)


def refuse_invite(request: HttpRequest) -> HttpResponse:
    """The same whether or not there is such an encounter."""
    message = "The GM may have made a new link, or part of this one may be missing. Ask your GM for the current link."
    return refuse(request, 404, message, title="This invite link does not work")


@login_required
def join_encounter(request: HttpRequest, encounter_id: str, invite: str = "") -> HttpResponse:
    try:
        seat = seat_at(request.user, encounter_id, invite)
    except Http404:
        if invite:
            return refuse_invite(request)
        raise
    if not is_invited(seat.encounter, invite):
        if invite and not seat.member:
            return refuse_invite(request)
        seat.require_member()

    form = form_for(request, JoinForm)
    if form.is_valid():
        with show_refusal(request, form):
            if "book" in request.POST:
                join_with_book(seat, form.cleaned_data["book"], invite)
            else:
                accept_invite(seat, invite)
            if "make" in request.POST:
                return redirect(start_address(seat, "new_book", reverse("join", args=[seat.encounter.id])))
            return redirect(seat.encounter)

    sheets, settings = seat.encounter.game.books, seat.scene.state.settings
    approved = [
        (book, sheets.why_not_suited(book.approved.parsed, settings))
        for book in approved_books(seat.person, seat.encounter.ruleset)
        if book.approved
    ]
    approved += illegal_books(seat.person, seat.encounter.ruleset)
    context = {
        "seat": seat,
        "encounter": seat.encounter,
        "premise": render_prose(seat.encounter.premise, "markdown").html,
        "books": [book for book, reason in approved if not reason],
        "unsuited": [(book, reason) for book, reason in approved if reason],
        "unready": books_of(seat.person).filter(kindred("ruleset", seat.encounter.ruleset), approved=None)[
            :MOST_UNREADY
        ],
    }
    return render_form(request, "combat/join.html", form, context)
