"""The table: an encounter's settings and people, and each combatant's own page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from combat import hosting
from combat.access import Seat, gm_seat_at, seat_at
from combat.joining import bring_in_revision, newer_revision
from combat.log import write_once
from combat.pages.board import draw_place
from combat.pages.guards import attempt, guarded
from combat.pages.home import typed_settings
from combat.pages.menus import as_typed
from combat.seeing.people import invite_address, see_members
from combat.seeing.table import see_sheet, see_table
from combat.stepping import Envelope, take_step
from rules.parsing import parse
from rules.problems import Problem, Refusal
from rules.storage import plain
from rules.table.intents import Configure, Leave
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
            hosting.set_role(seat, typed.get("user", ""), gm=do == "promote")
        case "remove" | "quit":
            hosting.remove_member(seat, typed.get("user", ""))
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
    if not request.htmx:  # type: ignore[attr-defined]
        return redirect(f"{reverse('table', args=[encounter_id])}#notes")
    saving = request.method == "POST"
    notes = request.POST.get("notes", "") if saving else seat.encounter.notes
    if saving:
        hosting.change_encounter(seat, parse({"notes": notes}, hosting.Changes))
    return render(request, "combat/notes.html", {"notes": notes, "saved": saving})


def change_combatant(request: HttpRequest, seat: Seat, combatant: str) -> None:
    match request.POST.get("do"):
        case "player":
            hosting.hand_over(seat, combatant, request.POST.get("user", ""))
        case "stand_in":
            hosting.name_stand_in(seat, combatant, request.POST.get("user", ""))
        case "revision":
            write_once(seat, "", lambda log: bring_in_revision(log, combatant))
        case "leave":
            take_step(seat, Leave(actor=combatant), Envelope())
        case _:
            raise Refusal("Choose what to change.")


@guarded
def keep_combatant(request: HttpRequest, encounter_id: str, combatant: str) -> HttpResponse:
    seat = seat_at(request.user, encounter_id)
    table = see_table(seat.encounter, seat.scene, seat.viewer)
    place = next((place for place in table.board.places if place.id == combatant), None)
    if place is None:
        raise Http404

    def act() -> str:
        change_combatant(request, seat, combatant)
        return seat.encounter.get_absolute_url()

    def draw(problems: list[Problem]) -> HttpResponse:
        members = see_members(seat)
        runs = seat.viewer.hears((combatant,)) and not seat.encounter.archived
        context = {
            "seat": seat,
            "encounter": seat.encounter,
            "place": place,
            "drawn": draw_place(place, table.portraits.get(combatant, ""), seat.encounter.id, seat.encounter.ruleset),
            "outline": see_sheet(seat, combatant),
            "members": members,
            "player": next((each.name for each in members if place.id in each.plays), ""),
            "stand_in": next((each.name for each in members if place.id in each.stands_in), ""),
            "runs": runs,
            "newer": runs and newer_revision(seat.scene.state.combatants[combatant].sheet, seat.encounter.ruleset),
            "problems": problems,
        }
        return render(request, "combat/combatant.html", context)

    return attempt(request, act, draw, done="Done.")
