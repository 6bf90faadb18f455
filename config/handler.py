"""Django's WSGI handler, tuned for granian."""

import gc
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.urls import reverse

from config.decoders import build_decoders


def _discard(body: IO[bytes]) -> None:
    """Granian leaves an unread body in the socket, where it stalls a client that is still sending."""
    with suppress(OSError, RuntimeError):  # the client has gone
        while body.read(65536):
            pass


def _answer_then_discard(content: bytes, body: IO[bytes]) -> Iterator[bytes]:
    yield content
    _discard(body)


class Handler(WSGIHandler):
    def __call__(self, environ: Any, start_response: Any) -> Any:
        response: Any = super().__call__(environ, start_response)
        if response.streaming:
            return response
        # Granian sends a list in one write, where any other iterable goes through a channel, piece by piece.
        response.close()
        length = environ.get("CONTENT_LENGTH", "")
        if len(length) > 6 or "HTTP_TRANSFER_ENCODING" in environ:  # a million bytes or more, or an unknown number
            return _answer_then_discard(response.content, environ["wsgi.input"])
        if length and response.status_code >= 400:
            _discard(environ["wsgi.input"])
        return [response.content]


def load_site() -> Handler:
    if "sqlite" in str(settings.DATABASES["default"]["ENGINE"]):
        # DRF loads PostgreSQL's driver whenever it can, which costs each worker 7 MB.
        sys.modules.setdefault("psycopg", None)  # type: ignore[arg-type]
    django.setup(set_prefix=False)
    handler = Handler()
    reverse("account_login")  # imports every view now, so that the first visitor does not wait for it
    build_decoders()
    gc.freeze()  # what is loaded by now stays for good, and full collections need not walk it
    return handler
