"""Loading the site into a web worker."""

import gc
import sys

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.urls import reverse

from config.decoders import build_decoders


def load_site() -> WSGIHandler:
    if "sqlite" in str(settings.DATABASES["default"]["ENGINE"]):
        # DRF loads PostgreSQL's driver whenever it can, which costs each worker 7 MB.
        sys.modules.setdefault("psycopg", None)  # type: ignore[arg-type]
    django.setup(set_prefix=False)
    handler = WSGIHandler()
    reverse("account_login")  # imports every view now, so that the first visitor does not wait for it
    build_decoders()
    gc.freeze()  # what is loaded by now stays for good, and full collections need not walk it
    return handler
