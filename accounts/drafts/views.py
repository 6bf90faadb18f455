"""All of a person's drafts, so that one whose page has gone can still be copied or deleted."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from accounts.current_user import caller
from accounts.drafts.models import KEY_LENGTH
from accounts.drafts.store import discard, drafts_of
from core.refusals import show_refusal


def page_of(key: str) -> str:
    """A program may choose any key, and only a path on this site is worth a link."""
    return key if key.startswith("/") and url_has_allowed_host_and_scheme(key, allowed_hosts=None) else ""


@login_required
@never_cache
def list_drafts(request: HttpRequest) -> HttpResponse:
    user = caller(request)
    if request.method == "POST":
        with show_refusal(request):
            discard(user, request.POST.get("key", "")[:KEY_LENGTH], request.POST.get("version", ""))
        return redirect("drafts")
    drafts = [(draft, page_of(draft.key)) for draft in drafts_of(user).exclude(text="").defer("posted")]
    return render(request, "accounts/drafts/list.html", {"drafts": drafts})
