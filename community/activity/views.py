"""The moderators' page of activity."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.current_user import caller
from community.activity import reports
from core.paging import page_of
from rules.parsing import parse


@require_safe
@login_required
def show_activity(request: HttpRequest) -> HttpResponse:
    user, query = caller(request), parse(request.GET.dict(), reports.ActivityQuery)
    rows: list[reports.StalledEncounter] | list[reports.PersonActivity]
    if query.show == "stalled":
        page = page_of(request, reports.stalled(user, query))
        rows = reports.see_stalled(user, list(page))
    else:
        page = page_of(request, reports.people(user, query))
        rows = [reports.see_person(person) for person in page]
    return render(request, "community/activity.html", {"query": query, "page": page, "rows": rows})
