"""Discord login turned on, with a local stand-in for Discord."""

import importlib
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from allauth.socialaccount.providers import registry
from django.test import override_settings
from django.urls import clear_url_caches

from accounts.discord import Adapter
from tests.config.settings_for import settings_for

CHANGED = ("INSTALLED_APPS", "SOCIALACCOUNT_PROVIDERS")


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.asked = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.answer({"access_token": "stand-in"})

    def do_GET(self):
        self.answer(self.server.person)

    def answer(self, body):
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


def reload_routes():
    for module in ("allauth.urls", "accounts.urls", "config.urls"):
        importlib.reload(importlib.import_module(module))
    clear_url_caches()


def way_back(to_discord):
    """Where Discord sends someone who agrees."""
    asked = dict(parse_qsl(urlsplit(to_discord).query))
    return f"{asked['redirect_uri']}?{urlencode({'code': 'agreed', 'state': asked['state']})}"


@contextmanager
def local_discord_login(monkeypatch):
    """The server's `person` is who signs in, and `asked` is the site's latest request for a token."""
    real = settings_for(TURNPOST_DISCORD_CLIENT_ID="1", TURNPOST_DISCORD_SECRET="secret")
    with HTTPServer(("127.0.0.1", 0), Handler) as server, monkeypatch.context() as patch:
        server.person = {"id": "80", "username": ".dot.", "email": "Dot@example.org", "verified": True}
        for name in ("authorize_url", "access_token_url", "profile_url"):
            patch.setattr(Adapter, name, f"http://127.0.0.1:{server.server_port}/{name}")
        patch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            with override_settings(**{name: real[name] for name in CHANGED}), monkeypatch.context() as providers:
                providers.setattr(registry, "provider_map", {})
                providers.setattr(registry, "loaded", False)
                reload_routes()
                yield server
        finally:
            server.shutdown()
            reload_routes()
