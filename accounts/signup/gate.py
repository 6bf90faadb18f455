"""Whether a visitor may make an account. Every way of signing up ends in `admit`.

An invitation is any link whose route is in the setting INVITATIONS, for as long as that route's check passes.
"""

from typing import Literal
from urllib.parse import unquote

from allauth.utils import get_request_param
from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils.module_loading import import_string

from accounts.signup import applications, invitations
from core.site import stored_site

WayIn = Literal["open", "approved", "closed"]

REMEMBERED = "invitation"
WITHOUT_INVITATION: dict[str, WayIn] = {"open": "open", "approved": "approved", "invited": "closed"}


def _route_of(path: str) -> ResolverMatch | None:
    """The route of a link that is still good as an invitation."""
    try:
        route = resolve(path)
    except Resolver404:
        return None
    check = settings.INVITATIONS.get(route.url_name or "")
    return route if check and path.isprintable() and import_string(check)(**route.kwargs) else None


def invitation_of(request: HttpRequest) -> str:
    """The path of the visitor's invitation, if any. The session keeps it, so that it outlasts a trip to Discord."""
    onward = unquote(get_request_param(request, "next", "").partition("?")[0])
    for path in filter(None, (request.path, onward, request.session.get(REMEMBERED))):
        if _route_of(path):
            if request.session.get(REMEMBERED) != path:
                request.session[REMEMBERED] = path
            return str(path)
    return ""


def way_in(request: HttpRequest) -> WayIn:
    return "open" if invitation_of(request) else WITHOUT_INVITATION[stored_site().signup]


def use_invitation(request: HttpRequest) -> bool:
    """Only a moderator's invitation counts its uses. Any other link lasts until its own page ends it."""
    route = _route_of(invitation_of(request))
    return route is not None and (route.url_name != "site_invitation" or invitations.use(route.kwargs["key"]))


@transaction.atomic
def admit(request: HttpRequest, user: User, note: str = "") -> None:
    """Save a new account. It is inactive if it has to wait for a moderator."""
    way = "open" if use_invitation(request) else WITHOUT_INVITATION[stored_site().signup]
    if way == "closed":
        raise PermissionDenied("You need an invitation to sign up here. Ask a moderator or your GM for a link.")
    user.is_active = way == "open"
    user.save()
    if not user.is_active:
        applications.apply(user, note)
