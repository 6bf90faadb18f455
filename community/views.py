"""Downloading one's data, and deleting one's account."""

from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from accounts.current_user import caller
from combat.views.guards import attempt
from community import account_deletion, data_export
from rules.parsing import parse
from rules.problems import Problem


@require_safe
@login_required
def download_data(request: HttpRequest) -> StreamingHttpResponse:
    return data_export.download_data(caller(request))


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = caller(request)

    def act() -> str:
        account_deletion.delete_account(user, parse({"name": request.POST.get("name", "")}, account_deletion.Farewell))
        logout(request)
        return reverse("home")

    def draw(problems: list[Problem]) -> HttpResponse:
        alone = account_deletion.run_alone(user).only("title").order_by("archived", "title")[:50]
        return render(request, "community/delete_account.html", {"problems": problems, "alone": alone})

    return attempt(request, act, draw, "Your account is deleted.")
