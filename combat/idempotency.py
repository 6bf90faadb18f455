"""The keys by which a request that is sent twice does nothing twice. An empty key matches nothing."""

import hashlib
import secrets

from django.http import HttpRequest, QueryDict

HEADER = "Idempotency-Key"


def header_key(request: HttpRequest) -> str:
    return request.headers.get(HEADER, "")


def nonce() -> str:
    """Marks one drawing of a form."""
    return secrets.token_hex(8)


def form_key(typed: QueryDict, *answers: object) -> str:
    """The same form with other answers is another request, as after the browser's Back button."""
    return " ".join(map(str, (typed["nonce"], *answers))) if typed.get("nonce") else ""


def stored_key(key: str) -> str | None:
    return hashlib.blake2b(key.encode(), digest_size=16).hexdigest() if key else None
