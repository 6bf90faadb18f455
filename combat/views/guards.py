"""What every encounter page does with a visitor, a refusal and someone who may not act."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import cache_control

from rules.problems import Problem, Refusal

private = cache_control(private=True, no_cache=True)


def is_live(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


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
