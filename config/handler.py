"""Loading the site into a web worker."""

import gc

import django
from django.core.cache import close_caches
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, reset_queries
from django.urls import reverse

from config.decoders import build_decoders


def load_site() -> WSGIHandler:
    django.setup(set_prefix=False)
    handler = WSGIHandler()
    reverse("account_login")  # imports every view now, so that the first visitor does not wait for it
    build_decoders()
    # No query is logged, no cache has anything to close, and connections are checked as each request starts.
    request_started.disconnect(reset_queries)
    request_finished.disconnect(close_caches)
    request_finished.disconnect(close_old_connections)
    gc.freeze()  # what is loaded by now stays for good, and full collections need not walk it
    return handler
