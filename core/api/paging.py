"""A page of a list, as the API gives it."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from django.core.paginator import Page
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from core.paging import page_of

Row = TypeVar("Row")
# The query parameter, as the API's schema describes it.
PAGED = {"page": "From 1."}


class Listing(Struct, Generic[Row]):
    results: list[Row]
    next: str | None


def next_page(request: Request, page: "Page[Any]") -> str | None:
    return replace_query_param(request.build_absolute_uri(), "page", page.number + 1) if page.has_next() else None


def listing(request: Request, rows: Any, show: Callable[[Any], Row]) -> Listing[Row]:
    page = page_of(request, rows)
    return Listing([show(row) for row in page], next_page(request, page))
