"""The deadline page, which members read and GMs set."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from accounts.models import profile_of
from combat.access import seat_at
from combat.automation import deadlines
from combat.automation.forms import DeadlineForm
from combat.timers import is_halted
from combat.visibility.timers import clock_lines
from core.refusals import form_for, render_form, show_refusal
from rules.common.lines import spell_list


@require_http_methods(["GET", "HEAD", "POST"])
def deadline_detail(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = seat_at(request.user, encounter_id)
    seat.require_member()
    ledger = seat.encounter.ledger
    form = form_for(request, DeadlineForm, initial=DeadlineForm.initial_for(ledger.deadline))
    if form.is_bound:
        seat.require_gm()
    if form.is_valid():
        with show_refusal(request, form):
            match request.POST.get("do"):
                case "restart":
                    deadlines.restart_clock(seat)
                    messages.success(request, "The timer has started again.")
                case "off":
                    deadlines.set_deadline(seat, None)
                    messages.success(request, "The timer is off.")
                case _:
                    deadlines.set_deadline(seat, form.terms())
                    messages.success(request, "The timer is set.")
            return redirect(request.path)
    context = {
        "encounter": seat.encounter,
        "seat": seat,
        "deadline": ledger.deadline,
        "allowed": deadlines.spell_hours(ledger.deadline.hours) if ledger.deadline else "",
        "reminder": deadlines.spell_hours(ledger.deadline.reminder) if ledger.deadline else "",
        "skipped": spell_list(f"{day.title()}s" for day in form.initial["skip"]) if ledger.deadline else "",
        "lines": clock_lines(seat, ""),
        "halted": [wait for wait in ledger.waiting if seat.gm and is_halted(ledger, wait)],
        "zone": profile_of(seat.person).time_zone,
    }
    return render_form(request, "combat/automation/deadline.html", form, context)
