"""Django's WSGI handler, tuned for granian."""

import gc
from typing import Any

import django
from django.core.handlers.wsgi import WSGIHandler
from django.urls import reverse


class Handler(WSGIHandler):
    def __call__(self, environ: Any, start_response: Any) -> Any:
        response: Any = super().__call__(environ, start_response)
        if response.streaming:
            return response
        # Granian sends a list in one write, where any other iterable goes through a channel, piece by piece.
        response.close()
        return [response.content]


def load_site() -> Handler:
    django.setup(set_prefix=False)
    handler = Handler()
    reverse("account_login")  # imports every view now, so that the first visitor does not wait for it
    gc.freeze()  # what is loaded by now stays for good, and full collections need not walk it
    return handler
