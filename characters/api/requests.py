"""What the API's views share: who is asking, a page of a list, and a changed sheet."""

from collections.abc import Callable
from typing import Any, cast

from django.contrib.auth.models import User
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from characters import drafts
from characters.api.shapes import ChangedSheet, Listing, Row
from characters.models import Draft
from characters.views.requests import page_of
from rules.parsing import parse
from rules.problems import Refusal
from rules.registry import game_of


def caller(request: Request) -> User:
    return cast(User, request.user)


def listing(request: Request, rows: Any, show: Callable[[Any], Row]) -> Listing[Row]:
    page = page_of(request, rows)
    following = replace_query_param(request.build_absolute_uri(), "page", page.number + 1)
    return Listing([show(row) for row in page], following if page.has_next() else None)


def replace_sheet(request: Request, draft: Draft) -> None:
    changed = parse(request.data, ChangedSheet)
    if changed.ruleset and game_of(changed.ruleset).id != draft.ruleset:
        raise Refusal(f"This sheet's ruleset is {draft.ruleset}, and saving it cannot change that.", "ruleset")
    drafts.replace(draft, changed.sheet, changed.version)
