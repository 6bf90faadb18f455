"""The moderators' list of reported prose."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from combat.services import reports
from combat.views.shared import private
from rules.parsing import parse


def account_of(name: str) -> str:
    """Where a moderator can suspend it."""
    return name and f"{reverse('people')}?{urlencode({'q': name})}"


@require_safe
@private
def show_reports(request: HttpRequest) -> HttpResponse:
    return render(request, "combat/reports.html", {"reports": reports.list_reports(request.user)})


@require_POST
def judge_report(request: HttpRequest, report_id: int) -> HttpResponse:
    do, _, then = request.POST.get("do", "").partition(" ")
    verdict = parse({"do": do}, reports.Verdict)
    author = reports.judge_report(request.user, report_id, verdict).author
    messages.success(request, "The prose is removed, with its history." if do == "remove" else "The prose stays.")
    return redirect(account_of(author.username) if then and author else "reports")
