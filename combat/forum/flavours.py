"""Which forum's markup a request wants."""

from django.http import HttpRequest

from accounts.models import profile_of
from core.markup.flavours import Flavour
from rules.names import key
from rules.problems import Refusal

# The query parameter, as the API's schema describes it.
FLAVOUR = {"flavour": f"One of {', '.join(Flavour.values)}. The default is the caller's own."}


def flavour_for(request: HttpRequest) -> str:
    text = request.GET.get("flavour") or profile_of(request.user).flavour
    if key(text) not in Flavour.values:
        raise Refusal(f"There is no flavour “{text[:40]}”. Choose from {', '.join(Flavour.values)}.", "flavour")
    return key(text)
