"""A form that is sent twice, by a double tap or after a lost answer, is acted on once."""

import hashlib
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.contrib.messages.storage.cookie import CookieStorage
from django.core.cache import cache
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from core.errors import is_api, refuse
from core.middleware import Middleware

REMEMBERED_SECONDS = 600
WAIT_SECONDS = 20
UNDER_WAY = "under way"


def _key_of(request: HttpRequest) -> str:
    """Django masks the CSRF token anew for each page that it draws, so it tells one drawing of a form from the next.

    static/core/site.js sends the cookie's token too, which is why every value of a field counts.
    """
    files = [(name, file.name, file.size) for name in request.FILES for file in request.FILES.getlist(name)]
    form = repr((request.user.pk, request.get_full_path(), sorted(request.POST.lists()), files))
    return f"form/{hashlib.sha256(form.encode()).hexdigest()}"


def _can_repeat(request: HttpRequest) -> bool:
    """htmx holds back a second tap itself, and a step's `nonce` does the same job inside the step's own write."""
    return (
        request.method == "POST"
        and not is_api(request)
        and not request.htmx  # type: ignore[attr-defined]
        and "csrfmiddlewaretoken" in request.POST
        and "nonce" not in request.POST
        and request.user.is_authenticated
    )


class RepeatedForms(Middleware):
    """A repeat gets the first one's redirect. It comes before the messages middleware, whose cookie goes with that."""

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        if not _can_repeat(request):
            return None
        key, give_up = _key_of(request), time.monotonic() + WAIT_SECONDS
        while not cache.add(key, UNDER_WAY, 3 * WAIT_SECONDS):
            # With nothing there, the first was refused or the database takes no writes. The view will say which.
            first: HttpResponse | str | None = cache.get(key)
            if not isinstance(first, str):
                return first
            if time.monotonic() > give_up:
                return refuse(request, 429, "The site is still working on that. Wait a minute, then reload this page.")
            time.sleep(0.1)
        request.META["form_key"] = key
        return None

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        key = request.META.get("form_key")
        if key and response.status_code == 302:
            self.remember(request, key, response)
        elif key:  # it was refused, and may be tried again
            with suppress(DatabaseError):  # the answer says so already
                cache.delete(key)
        return response

    def remember(self, request: HttpRequest, key: str, response: HttpResponse) -> None:
        """Only each person's latest, so that Archive, Reopen, Back and Archive does archive."""
        latest = f"latest-form/{request.user.pk}"
        if (earlier := cache.get(latest)) not in (None, key):
            cache.delete(earlier)
        again = HttpResponseRedirect(response["Location"])
        if told := response.cookies.get(CookieStorage.cookie_name):
            again.cookies[told.key] = told
        cache.set_many({key: again, latest: key}, REMEMBERED_SECONDS)
