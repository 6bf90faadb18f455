"""Error pages, and their JSON form for the API. Each hands back any prose that was posted."""

import errno
import re
import sys

from django.core.exceptions import BadRequest, DisallowedHost, SuspiciousOperation, TooManyFieldsSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.http.multipartparser import MultiPartParserError
from django.template.loader import render_to_string

from core.api.codec import encode
from core.api.refusals import NOT_FOUND, one_problem

_TITLES = {
    400: "That request could not be read",
    401: "You are signed out",
    403: "You can't do that",
    404: "Nothing here",
    411: "That request could not be read",
    413: "That is too large",
    429: "Too many tries",
    500: "Something broke",
    503: "The site can't save just now",
}
_LARGEST_FORM_HANDED_BACK = 4 * 1024 * 1024
# The fields that people write at length in. The last is a menu option's own box.
_WRITTEN = re.compile(r"text|notes?|reason|o\w+\.\d+\.text")


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/") and request.path != "/api/"


def content_length(request: HttpRequest) -> int:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    return int(length) if length.isdecimal() else 0


def typed_text(request: HttpRequest) -> str:
    if request.method != "POST" or content_length(request) > _LARGEST_FORM_HANDED_BACK:
        return ""
    try:
        written = (request.POST.get(name, "") for name in request.POST if _WRITTEN.fullmatch(name))
        return "\n\n".join(filter(None, written)).replace("\0", "")
    except (BadRequest, MultiPartParserError, SuspiciousOperation, UnreadablePostError, OSError):
        return ""


def refuse(request: HttpRequest, status: int, message: str, title: str = "") -> HttpResponse:
    if is_api(request):
        return HttpResponse(encode(one_problem(message)), status=status, content_type="application/json")
    context = {"title": title or _TITLES[status], "message": message, "text": typed_text(request)}
    # With the request, the page would look up who is signed in, and the database may be what failed.
    knows_user = status < 500 and hasattr(request, "user")
    page = render_to_string("core/error.html", context, request if knows_user else None)
    # The header tells static/core/site.js to report this page, and not to swap it into the one that is open.
    return HttpResponse(page, status=status, headers={"Error-Page": "true"})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return refuse(request, 400, "The site does not answer to this address. Its operator sets that in TURNPOST_URL.")
    if isinstance(exception, TooManyFieldsSent):
        return refuse(request, 400, "The form has more fields than the site accepts.")
    return refuse(request, 400, "The request was malformed. Go back, reload the page and try again.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, 403, str(exception) or "Your account is not allowed to do this.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "Nothing was saved. The form was out of date, or cookies are off. Go back, reload the page and try again."
    return refuse(request, 403, message, title="That form has expired")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, 404, NOT_FOUND)


def too_many_tries(request: HttpRequest) -> HttpResponse:
    return refuse(request, 429, "There have been too many tries from your address. Wait a few minutes and try again.")


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the exception, whether a view or a middleware raised it."""
    error = sys.exception()
    disk_is_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    if disk_is_full or isinstance(error, OperationalError | InterfaceError):
        message = "The site's database is unavailable or its disk is full. Try again in a few minutes."
        response = refuse(request, 503, message)
        response["Retry-After"] = 30
        return response
    return refuse(request, 500, "The fault is the site's, and it has been logged. Try again, or tell a moderator.")
