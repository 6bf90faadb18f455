"""Downloading one's data, and deleting one's account."""

from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from combat.bridge import leaving, own_data
from combat.pages.guards import attempt
from config.accounts.asking import caller
from rules.parsing import parse
from rules.problems import Problem


@require_safe
@login_required
def download_data(request: HttpRequest) -> StreamingHttpResponse:
    return own_data.download_data(caller(request))


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = caller(request)

    def act() -> str:
        leaving.delete_account(user, parse({"name": request.POST.get("name", "")}, leaving.Farewell))
        logout(request)
        return reverse("home")

    def draw(problems: list[Problem]) -> HttpResponse:
        alone = leaving.run_alone(user).only("title").order_by("archived", "title")[:50]
        return render(request, "combat/bridge/delete_account.html", {"problems": problems, "alone": alone})

    return attempt(request, act, draw, "Your account is deleted.")
