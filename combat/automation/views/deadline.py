"""The deadline page, which members read and GMs set."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from accounts.models import profile_of
from combat.access import Seat, seat_at
from combat.automation import deadlines
from combat.automation.access import tactics_at
from combat.timers import is_halted
from combat.views.guards import attempt
from combat.views.options import as_typed
from combat.visibility.timers import clock_lines
from rules.common.lines import spell_list
from rules.fields import Field, choices
from rules.parsing import parse
from rules.problems import Problem

USUAL = deadlines.Terms(hours=48)


def fields_of(terms: deadlines.Terms, reminder: float | None) -> list[Field]:
    days = choices({day: day.title() for day in deadlines.DAYS})
    early = "Leave it empty to remind when a quarter of the time is left."
    return [
        Field("hours", "Hours for a turn", "number", f"{terms.hours:g}", low=0),
        Field(
            "reminder",
            "Remind this many hours before",
            "number",
            f"{reminder:g}" if reminder else "",
            help=early,
            low=0,
        ),
        Field("skip", "The clock skips", "many", terms.skip, days),
        Field("times_gm", "Time the GM's combatants too", "flag", terms.times_gm, help="With no orders, they pass."),
    ]


def change(seat: Seat, typed: QueryDict) -> None:
    if typed.get("do") == "restart":
        deadlines.restart_clock(seat)
    elif typed.get("do") == "off":
        deadlines.set_deadline(seat, None)
    else:
        seat.require_gm()
        sent = {
            name: value
            for name in ("hours", "reminder", "times_gm", "paused_until")
            if (value := typed.get(name, "").strip())
        }
        deadlines.set_deadline(seat, parse({"hours": 0, **sent, "skip": typed.getlist("skip")}, deadlines.Terms))


@require_http_methods(["GET", "HEAD", "POST"])
def deadline_detail(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = seat_at(request.user, encounter_id)
    seat.require_member()
    tactics_at(seat.encounter)
    ledger, typed = seat.encounter.ledger, request.POST

    def act() -> str:
        change(seat, typed)
        return request.path

    def draw(problems: list[Problem]) -> HttpResponse:
        terms = deadlines.terms_of(ledger.deadline) if ledger.deadline else None
        fields = fields_of(terms or USUAL, deadlines.given_reminder(ledger.deadline) if ledger.deadline else None)
        context = {
            "encounter": seat.encounter,
            "seat": seat,
            "problems": problems,
            "deadline": ledger.deadline,
            "skipped": spell_list(f"{day.title()}s" for day in terms.skip) if terms else "",
            "lines": clock_lines(seat, ""),
            "halted": [wait for wait in ledger.waiting if seat.gm and is_halted(ledger, wait)],
            "fields": [as_typed(field, typed) for field in fields] if typed else fields,
            "paused_until": typed.get("paused_until", "") if typed else str((terms and terms.paused_until) or ""),
            "zone": profile_of(seat.person).time_zone,
        }
        return render(request, "combat/automation/deadline.html", context)

    return attempt(request, act, draw, "The clock is set.")
