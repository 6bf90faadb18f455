"""The WSGI application."""

import os

from config.handler import load_site

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

site = load_site()

from combat.polling import answer_polls  # noqa: E402 - it needs the apps loaded

application = answer_polls(site)
