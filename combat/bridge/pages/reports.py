"""The moderators' list of reported prose."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from combat.bridge import moderating
from combat.bridge.pages.post import account_of
from combat.pages.guards import guarded, private
from rules.parsing import parse


@require_safe
@private
@guarded
def show_reports(request: HttpRequest) -> HttpResponse:
    return render(request, "combat/bridge/reports.html", {"reports": moderating.list_reports(request.user)})


@require_POST
@guarded
def judge_report(request: HttpRequest, report_id: int) -> HttpResponse:
    do, _, then = request.POST.get("do", "").partition(" ")
    verdict = parse({"do": do}, moderating.Verdict)
    author = moderating.judge_report(request.user, report_id, verdict).author
    messages.success(request, "The prose is removed, with its history." if do == "remove" else "The prose stays.")
    return redirect(account_of(author.username) if then and author else "reports")
