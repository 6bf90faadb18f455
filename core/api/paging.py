"""Lists that come a page at a time."""

from typing import Any

from django.core.paginator import Page
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param


def next_page(request: Request, page: "Page[Any]") -> str | None:
    return replace_query_param(request.build_absolute_uri(), "page", page.number + 1) if page.has_next() else None
