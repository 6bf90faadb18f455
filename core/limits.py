"""Limits on the size and rate of requests, applied before any view reads them."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict

from core.errors import content_length, is_api, refuse
from core.middleware import Middleware

View = TypeVar("View", bound=Callable[..., Any])

MEGABYTE = 1024 * 1024
WRITES_A_MINUTE = 300
LARGEST_SIGNED_OUT = 16 * MEGABYTE


def takes_upload(megabytes: int) -> Callable[[View], View]:
    """Let a view take a request larger than 1 MB. It goes above any other decorator."""

    def mark(view: View) -> View:
        view.upload_megabytes = megabytes  # type: ignore[attr-defined]
        return view

    return mark


class Tally:
    """Writes by each writer in the current minute. It is one worker's own, since a shared count would cost a write."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._minute_ends = 0.0
        self._counts: Counter[int] = Counter()

    def seconds_to_wait(self, writer: object) -> int:
        now = time.monotonic()
        with self._lock:
            if now >= self._minute_ends:
                self._minute_ends = now + 60
                self._counts.clear()
            key = hash(writer)  # so that long made-up tokens take no memory
            self._counts[key] += 1
            return int(self._minute_ends - now) + 1 if self._counts[key] > WRITES_A_MINUTE else 0


def _writer(request: HttpRequest) -> object:
    credentials = request.META.get("HTTP_AUTHORIZATION", "").lower().split()
    if is_api(request) and credentials[:1] == ["token"]:
        return tuple(credentials)
    return request.user.pk or request.META["REMOTE_ADDR"]


def _holds_nul(fields: QueryDict) -> bool:
    return any("\0" in name or any("\0" in value for value in values) for name, values in fields.lists())


class Limits(Middleware):
    """It must come before the CSRF middleware, which reads the whole form."""

    tally = Tally()

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        if "\0" in request.path or (request.META.get("QUERY_STRING") and _holds_nul(request.GET)):
            return refuse(request, 400, "The address holds a NUL character (U+0000), which the site cannot use.")
        if request.method in ("GET", "HEAD", "OPTIONS"):
            return None
        megabytes = getattr(view, "upload_megabytes", 1)
        if content_length(request) > megabytes * MEGABYTE:
            return refuse(request, 413, f"This request is larger than the limit of {megabytes:,} MB.")
        # Reading a form puts its files on disk. The API reads nothing until it knows its caller.
        if content_length(request) > LARGEST_SIGNED_OUT and not is_api(request) and not request.user.is_authenticated:
            return refuse(request, 403, "Nothing was saved. Sign in and send it again.", title="You are signed out")
        if "HTTP_TRANSFER_ENCODING" in request.META and not content_length(request):
            return refuse(request, 411, "Send the request with a Content-Length header, not in chunks.")
        # All of Discord's calls come from a few addresses, so that view counts by the person instead.
        counted = settings.RATE_LIMITS and not getattr(view, "counts_its_own_writes", False)
        if counted and (wait := self.tally.seconds_to_wait(_writer(request))):
            message = f"You have passed the limit of {WRITES_A_MINUTE} changes a minute. Try again in {wait} seconds."
            response = refuse(request, 429, message)
            response["Retry-After"] = wait
            return response
        if not is_api(request) and _holds_nul(request.POST):
            return refuse(request, 400, "The form holds a NUL character (U+0000), which cannot be stored.")
        return None
