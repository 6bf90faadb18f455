"""An encounter's settings, notes and people."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.drafts.forms import posting_drafts
from accounts.drafts.merge import plain_lines
from combat.access import Seat, seat_at
from combat.services import encounters
from combat.services.members import remove_member, set_role
from combat.services.steps import Envelope, take_step
from combat.views.new_encounter import typed_settings
from combat.views.notes import notes_box
from combat.views.options import as_typed, read_carried
from combat.visibility.members import invite_address, see_members
from core.refusals import form_for, render_form, show_refusal
from core.transactions import queued_transaction
from rules.common.intents import Configure
from rules.common.options import setting_fields
from rules.common.state import Settings
from rules.parsing import parse
from rules.problems import Refusal
from rules.storage import dump, plain


def as_drawn(seat: Seat) -> str:
    """What the form shows, which it sends back so that an older tab changes only what was changed in it."""
    return dump({"title": seat.encounter.title, "public": seat.encounter.public, **plain(seat.scene.state.settings)})


def save_form(request: HttpRequest, seat: Seat) -> None:
    """The settings, the title and the notes are one form, and either of its buttons saves them all."""
    seat.require_gm()
    typed, current = request.POST, seat.scene.state.settings
    drawn = read_carried(typed.get("drawn") or as_drawn(seat))

    def changed(answers: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in answers.items() if str(value) != str(drawn.get(name))}

    details = changed({"title": typed["title"], "public": "public" in typed}) if "title" in typed else {}
    if "notes" in typed:
        details["notes"] = plain_lines(typed["notes"])
    chosen = changed(typed_settings(request, seat.encounter.game)) if "drawn" in typed or not details else {}
    wanted = parse(plain(current) | chosen, Settings)
    with posting_drafts(request, stays=True), queued_transaction():
        encounters.change_encounter(seat, parse(details, encounters.Changes), notes_base=typed.get("base", ""))
        if wanted != current:
            take_step(seat, Configure(settings=wanted), Envelope())


def change_settings(request: HttpRequest, seat: Seat) -> None:
    typed = request.POST
    match typed.get("do"):
        case "details" | "settings":
            save_form(request, seat)
        case "archive" | "reopen" as do:
            encounters.change_encounter(seat, encounters.Changes(archived=do == "archive"))
        case "new_invite":
            encounters.change_encounter(seat, encounters.Changes(new_invite=True))
        case "promote" | "demote" as do:
            set_role(seat, typed.get("user", ""), gm=do == "promote")
        case "remove" | "quit":
            remove_member(seat, typed.get("user", ""))
        case _:
            raise Refusal("Choose what to change.")


def edit_settings(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = seat_at(request.user, encounter_id)
    seat.require_member()
    form = form_for(request, forms.Form)
    if form.is_valid():
        with show_refusal(request, form):
            change_settings(request, seat)
            messages.success(request, "Done.")
            return redirect("home" if request.POST["do"] == "quit" else request.path)

    fields = setting_fields(seat.encounter.game.fights, seat.scene.state.settings)
    refused = request.POST.get("do") in ("details", "settings")
    context = {
        "seat": seat,
        "encounter": seat.encounter,
        "members": see_members(seat),
        "invite": settings.SITE_URL + invite_address(seat) if seat.gm else "",
        "details": request.POST if refused else seat.encounter,
        "drawn": request.POST.get("drawn") or as_drawn(seat),
        "notes": notes_box(seat, request, refused) if seat.gm else None,
        "fields": [as_typed(field, request.POST) for field in fields] if refused else fields,
    }
    return render_form(request, "combat/settings.html", form, context)
