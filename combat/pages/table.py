"""The table: an encounter's settings, notes and people."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from combat import hosting
from combat.access import Seat, gm_seat_at, seat_at
from combat.members import remove_member, set_role
from combat.pages.guards import attempt, guarded, is_live
from combat.pages.menus import as_typed
from combat.pages.opening import typed_settings
from combat.seeing.people import invite_address, see_members
from combat.stepping import Envelope, take_step
from rules.parsing import parse
from rules.problems import Problem, Refusal
from rules.storage import plain
from rules.table.intents import Configure
from rules.table.options import setting_fields
from rules.table.state import Settings


def change_table(request: HttpRequest, seat: Seat) -> None:
    typed = request.POST
    match typed.get("do"):
        case "details":
            details = {"title": typed.get("title", ""), "notes": typed.get("notes", ""), "public": "public" in typed}
            hosting.change_encounter(seat, parse(details, hosting.Changes))
        case "settings":
            settings = parse(plain(seat.scene.state.settings) | typed_settings(request, seat.encounter.game), Settings)
            take_step(seat, Configure(settings=settings), Envelope())
        case "archive" | "reopen" as do:
            hosting.change_encounter(seat, hosting.Changes(archived=do == "archive"))
        case "new_invite":
            hosting.change_encounter(seat, hosting.Changes(new_invite=True))
        case "promote" | "demote" as do:
            set_role(seat, typed.get("user", ""), gm=do == "promote")
        case "remove" | "quit":
            remove_member(seat, typed.get("user", ""))
        case _:
            raise Refusal("Choose what to change.")


@guarded
def keep_table(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = seat_at(request.user, encounter_id)
    seat.require_member()

    def act() -> str:
        change_table(request, seat)
        return reverse("home") if request.POST["do"] == "quit" else request.path

    def draw(problems: list[Problem]) -> HttpResponse:
        fields = setting_fields(seat.encounter.game.fights, seat.scene.state.settings)
        if request.POST.get("do") == "settings":
            fields = [as_typed(field, request.POST) for field in fields]
        context = {
            "seat": seat,
            "encounter": seat.encounter,
            "members": see_members(seat),
            "invite": request.build_absolute_uri(invite_address(seat)) if seat.gm else "",
            "details": request.POST if request.POST.get("do") == "details" else seat.encounter,
            "fields": fields,
            "problems": problems,
        }
        return render(request, "combat/table.html", context)

    return attempt(request, act, draw, done="Done.")


@guarded
def keep_notes(request: HttpRequest, encounter_id: str) -> HttpResponse:
    """The GM's notes, which the encounter page fetches when they are unfolded."""
    seat = gm_seat_at(request.user, encounter_id)
    if not is_live(request):
        return redirect(f"{reverse('table', args=[encounter_id])}#notes")
    saving = request.method == "POST"
    notes = request.POST.get("notes", "") if saving else seat.encounter.notes
    if saving:
        hosting.change_encounter(seat, parse({"notes": notes}, hosting.Changes))
    return render(request, "combat/notes.html", {"notes": notes, "saved": saving})
