"""What every encounter page does with a visitor, a refusal and someone who may not act."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import cache_control

from core.errors import refuse
from rules.problems import Forbidden, Problem, Refusal

View = Callable[..., HttpResponse]


private = cache_control(private=True, no_cache=True)


def is_live(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def guarded(view: View) -> View:
    """A visitor is asked to sign in whether or not the encounter exists, so that the answer tells them nothing."""

    @wraps(view)
    def guard(request: HttpRequest, **arguments: Any) -> HttpResponse:
        # Or the open page of a public fight would turn into a spectator's, or someone else's.
        if request.META.get("HTTP_DRAWN_FOR", str(request.user.pk)) != str(request.user.pk):
            return refuse(request, 401, "Sign in again, and then carry on.")
        try:
            return view(request, **arguments)
        except (Http404, Forbidden) as error:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            if isinstance(error, Http404):
                raise
            return refuse(request, 403, str(error))
        except Refusal as refusal:
            return refuse(request, 400, str(refusal))

    return guard


def attempt(
    request: HttpRequest, act: Callable[[], str], draw: Callable[[list[Problem]], HttpResponse], done: str = ""
) -> HttpResponse:
    """A form's page. On a POST, `act` gives the address to go on to; if it is refused, the page is drawn again."""
    if request.method != "POST":
        return draw([])
    try:
        address = act()
    except Refusal as refusal:
        response = draw(refusal.problems)
        response.status_code = 400
        return response
    if done:
        messages.success(request, done)
    return redirect(address)
