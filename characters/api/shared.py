"""What the API's views share: a page of a list, and a changed sheet."""

from collections.abc import Callable
from typing import Any

from rest_framework.request import Request

from characters import drafts
from characters.api.schemas import ChangedSheet, Listing, Row
from characters.models import EditableSheet
from characters.views.shared import page_of
from core.api.paging import next_page
from rules.parsing import parse
from rules.problems import Refusal
from rules.registry import game_of


def listing(request: Request, rows: Any, show: Callable[[Any], Row]) -> Listing[Row]:
    page = page_of(request, rows)
    return Listing([show(row) for row in page], next_page(request, page))


def replace_sheet(request: Request, draft: EditableSheet) -> None:
    changed = parse(request.data, ChangedSheet)
    if changed.ruleset and game_of(changed.ruleset).id != draft.ruleset:
        raise Refusal(f"This sheet's ruleset is {draft.ruleset}, and saving it cannot change that.", "ruleset")
    drafts.replace(draft, changed.sheet, changed.version)
