"""What the API's views share: a changed sheet."""

from rest_framework.request import Request

from characters import drafts
from characters.api.schemas import ChangedSheet
from characters.models import EditableSheet
from rules.parsing import parse
from rules.problems import Refusal
from rules.registry import game_of


def replace_sheet(request: Request, draft: EditableSheet) -> None:
    changed = parse(request.data, ChangedSheet)
    if changed.ruleset and game_of(changed.ruleset).id != draft.ruleset:
        raise Refusal(f"This sheet's ruleset is {draft.ruleset}, and saving it cannot change that.", "ruleset")
    drafts.replace(draft, changed.sheet, changed.version)
