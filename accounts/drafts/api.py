"""The API for drafts, which the pages' own script uses too."""

from msgspec import Struct
from rest_framework.decorators import api_view
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current_user import caller
from accounts.drafts.store import Edit, SeenDraft, drafts_of, save_draft
from core.api import documented
from rules.parsing import parse

USER = {"user": "Refuse with 401 unless the caller's account has this number. Pages send it."}


class Drafts(Struct):
    results: list[SeenDraft]


@documented("GET", "List your drafts", response=Drafts, query={"under": "Only keys that begin so.", **USER})
@documented(
    "PUT",
    "Save a draft",
    request=Edit,
    response=SeenDraft,
    query=USER,
    description="If the draft has changed since `version`, the answer holds the words of both.",
)
@api_view(["GET", "PUT"])
def draft_list(request: Request) -> Response:
    user = caller(request)
    # Someone else may have signed in on this browser since the page was drawn.
    if request.GET.get("user", str(user.pk)) != str(user.pk):
        raise NotAuthenticated("You are signed in as someone else.")
    if request.method == "PUT":
        return Response(save_draft(user, parse(request.data, Edit)))
    drafts = drafts_of(user).filter(key__startswith=request.GET.get("under", "")).defer("posted")
    seen = Drafts([SeenDraft(draft.key, draft.text, draft.version) for draft in drafts])
    return Response(seen, headers={"Cache-Control": "no-store"})
