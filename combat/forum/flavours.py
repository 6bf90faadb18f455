"""Which forum's markup a request wants."""

from django.http import HttpRequest

from accounts.models import profile_of
from core.markup.flavours import Flavour
from rules.names import key
from rules.parsing import parse
from rules.problems import Refusal

# The query parameter, as the API's schema describes it.
FLAVOUR = {"flavour": f"One of {', '.join(Flavour.values)}. The default is the caller's own."}


def checked_flavour(text: str) -> str:
    if key(text) not in Flavour.values:
        raise Refusal(f"There is no flavour “{text[:40]}”. Choose from {', '.join(Flavour.values)}.", "flavour")
    return key(text)


def asked_flavour(request: HttpRequest) -> str:
    """Empty if the request names none."""
    text = request.GET.get("flavour", "")
    return text and checked_flavour(text)


def flavour_for(request: HttpRequest) -> str:
    return asked_flavour(request) or profile_of(request.user).flavour


def wants_prose(request: HttpRequest) -> bool:
    return bool(parse(request.GET.get("prose") or False, bool, "prose"))
