"""What the site does around every request. Each piece is paid for by every page, so each does very little."""

import gzip
import ipaddress
import secrets
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import patch_vary_headers
from isal import isal_zlib

from core.errors import refuse, typed_text


class Middleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)


class RealAddress(Middleware):
    """Put the client's address in REMOTE_ADDR. Only the entries that our own proxies appended can be believed."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        hops = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
        if 0 < settings.TRUSTED_PROXIES <= len(hops):
            try:
                address = ipaddress.ip_address(hops[-settings.TRUSTED_PROXIES].strip())
            except ValueError:
                pass  # not sent through the proxy
            else:
                request.META["REMOTE_ADDR"] = str(address)
        return self.get_response(request)


class ContentSecurityPolicy(Middleware):
    """It is the same for every answer, since no page has an inline script or style."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        response["Content-Security-Policy"] = settings.CONTENT_SECURITY_POLICY
        return response


class Compress(Middleware):
    """Gzip through ISA-L, which is several times faster than the zlib of Django's own middleware."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        is_text = response.get("Content-Type", "").startswith(("text/", "application/json"))
        if response.streaming or not is_text or "Content-Encoding" in response or len(response.content) < 1000:
            return response
        patch_vary_headers(response, ["Accept-Encoding"])
        if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
            packed = isal_zlib.compress(response.content, level=1, wbits=31)
            # A file name of random length blurs the size of the answer, against BREACH.
            name = b"a" * secrets.randbelow(100) + b"\0"
            response.content = packed[:3] + bytes([gzip.FNAME]) + packed[4:10] + name + packed[10:]
            response["Content-Encoding"] = "gzip"
            response["Content-Length"] = len(response.content)
        return response


class KeepProse(Middleware):
    """A redirect to the sign-in page would drop a post whose writer was signed out while typing it."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        redirected = request.method == "POST" and response.status_code == 302
        if (
            redirected
            and not request.user.is_authenticated
            and response["Location"].startswith(reverse("account_login"))
            and typed_text(request)
        ):
            return refuse(request, 403, "Nothing was saved. Sign in and post it again.", title="You are signed out")
        return response
