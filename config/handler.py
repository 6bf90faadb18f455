"""Loading the site into a web worker."""

import gc

import django
from django.core.handlers.wsgi import WSGIHandler
from django.urls import reverse

from config.decoders import build_decoders


def load_site() -> WSGIHandler:
    django.setup(set_prefix=False)
    handler = WSGIHandler()
    reverse("account_login")  # imports every view now, so that the first visitor does not wait for it
    build_decoders()
    gc.freeze()  # what is loaded by now stays for good, and full collections need not walk it
    return handler
