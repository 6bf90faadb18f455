"""What the pages share: where someone came from, a number that they typed, and an import."""

from collections.abc import Callable
from typing import TypeVar

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.current_user import caller
from accounts.drafts.forms import posting_drafts
from characters.book_import import as_text
from characters.forms import ImportForm

T = TypeVar("T")


def way_back(request: HttpRequest) -> str:
    """The page on this site that sent someone here to make a sheet, if any."""
    address = request.GET.get("next", "")
    return address if address.startswith("/") and url_has_allowed_host_and_scheme(address, None) else ""


def whole_number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None


def import_from(request: HttpRequest, form: ImportForm, importer: Callable[[User, str, str], T]) -> T:
    """A file wins over the paste box, which then keeps its draft."""
    user, ruleset = caller(request), form.cleaned_data["ruleset"]
    if upload := form.cleaned_data["file"]:
        return importer(user, as_text(upload.read()), ruleset)
    with posting_drafts(request):
        return importer(user, form.cleaned_data["text"], ruleset)
