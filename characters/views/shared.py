"""What the pages share: where someone came from, and which page of a list they want."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

PAGE_SIZE = 24


def way_back(request: HttpRequest) -> str:
    """The page on this site that sent someone here to make a sheet, if any."""
    address = request.GET.get("next", "")
    return address if address.startswith("/") and url_has_allowed_host_and_scheme(address, None) else ""


def page_of(request: HttpRequest, rows: Any) -> "Page[Any]":
    return Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))


def whole_number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None
