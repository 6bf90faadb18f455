"""A local stand-in for Discord's webhook endpoint."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from accounts.notices import discord

TOKEN = "s3cret-T0ken_zzzzzzzzzzzzzzzzzzzz"
ADDRESS = f"https://discord.com/api/webhooks/1234567890/{TOKEN}"
HANG_UP = (0, None)
HARMFUL = "https://harmful.example/"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        channel, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        channel.requests.append((self.path, body))
        channel.agent = self.headers["User-Agent"]
        edited = re.search(r"/messages/(\d+)", self.path) if self.command == "PATCH" else None
        id = edited[1] if edited else str(len(channel.shown) + 1)
        status, answer = channel.answers.pop(0) if channel.answers else (200, {"id": id})
        if HARMFUL in body["content"]:
            status, answer = 400, {"code": 240000}
        if len(body["content"]) > 2_000:
            status, answer = 400, {"code": 50035}
        if not status:
            return
        if status == 200:
            channel.shown[id] = body["content"]
            channel.messages += [] if edited else [body["content"]]
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_PATCH = do_POST

    def log_message(self, *_):
        pass


class Channel(HTTPServer):
    """It gives the (status, body) pairs in `answers`, and after them takes every message that Discord would.

    `messages` are as they were posted, and `shown` as they stand after edits, by id.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.messages, self.answers = [], [], []
        self.shown = {}

    @property
    def text(self):
        return "\n\n".join(self.messages)


@contextmanager
def local_discord(monkeypatch):
    with Channel() as channel:
        monkeypatch.setattr(discord, "WEBHOOKS", f"http://127.0.0.1:{channel.server_port}/webhooks")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=channel.serve_forever, args=[0.01]).start()
        yield channel
        channel.shutdown()


def skip_the_wait():
    """Make the one task that is put off ready, and say how many seconds it had left."""
    task = DBTaskResult.objects.get(status="READY")
    left = (task.run_after - timezone.now()).total_seconds()
    task.run_after = timezone.now()
    task.save()
    return left
