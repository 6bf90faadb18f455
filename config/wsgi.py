"""The WSGI application."""

import os

from config.handler import load_site

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

application = load_site()
