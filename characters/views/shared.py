"""What the pages share: who is asking, where they came from, and how a refusal is shown."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.http import url_has_allowed_host_and_scheme

from rules.problems import Forbidden, Refusal

PAGE_SIZE = 24


def member_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A page for people who are signed in. The view is given the user after the request."""

    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        try:
            return view(request, cast(User, request.user), **route)
        except Forbidden as forbidden:
            raise PermissionDenied(str(forbidden)) from None

    return guarded


@contextmanager
def reporting(request: HttpRequest) -> Iterator[None]:
    """Show a refusal on the next page."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, refusal.problems[0].message)


def way_back(request: HttpRequest) -> str:
    """The page on this site that sent someone here to make a sheet, if any."""
    address = request.GET.get("next", "")
    return address if address.startswith("/") and url_has_allowed_host_and_scheme(address, None) else ""


def page_of(request: HttpRequest, rows: Any) -> "Page[Any]":
    return Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))


def whole_number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None
