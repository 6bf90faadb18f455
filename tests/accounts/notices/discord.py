"""A local stand-in for Discord's API."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from django.conf import settings
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from tests.accounts.notices.discord_limits import check_message

TOKEN = "s3cret-T0ken_zzzzzzzzzzzzzzzzzzzz"
ADDRESS = f"https://discord.com/api/webhooks/1234567890/{TOKEN}"
BOT_TOKEN, CHANNEL = "s3cret-bot", "500"
HANG_UP = (0, None)
HARMFUL = "https://harmful.example/"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        channel, body = self.server, json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        channel.requests.append((self.path, body))
        channel.agent = self.headers["User-Agent"]
        status, answer = self.take_message(body) if self.path.startswith("/webhooks/") else self.take_from_bot(body)
        if status:
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

    do_GET = do_PUT = do_PATCH = do_DELETE = do_POST

    def take_message(self, body):
        channel = self.server
        edited = re.search(r"/messages/(\d+)", self.path)
        id = edited[1] if edited else str(len(channel.requests))
        status, answer = channel.answers.pop(0) if channel.answers else (200, {"id": id, "channel_id": CHANNEL})
        if body and HARMFUL in body["content"]:
            return 400, {"code": 240000}
        if body and channel.refuses(body):
            return 400, {"code": 50035}
        if status == 200 and self.command == "DELETE":
            del channel.shown[id]
        elif status == 200:
            channel.shown[id] = body["content"]
            channel.messages += [] if edited else [body["content"]]
        return status, answer

    def take_from_bot(self, body):
        channel, route = self.server, re.sub(r"\d+", "N", f"{self.command} {self.path}")
        if self.headers["Authorization"] != f"Bot {BOT_TOKEN}":
            return 401, {"code": 0}
        if route in channel.bot_answers:
            return channel.bot_answers[route]
        match route:
            case "GET /applications/@me":
                return 200, channel.application
            case "GET /users/@me/guilds":
                return 200, channel.servers
            case "GET /applications/N/commands":
                return 200, channel.commands
            case "PUT /applications/N/commands":
                channel.commands = body
                return 200, body
            case "GET /channels/N/webhooks":
                return 200, channel.webhooks
            case "POST /channels/N/webhooks":
                channel.webhooks.append({"id": str(70 + len(channel.webhooks)), "token": TOKEN, "application_id": "1"})
                return 200, channel.webhooks[-1]
            case "POST /users/@me/channels":
                return 200, {"id": body["recipient_id"]}
            case "POST /channels/N/messages" if not channel.refuses(body):
                channel.direct.append((self.path.split("/")[2], body))
                return 200, {"id": "1"}
        return 400, {"code": 50035}

    def log_message(self, *_):
        pass


class Channel(HTTPServer):
    """It gives the (status, body) pairs in `answers`, and after them takes every message that Discord would.

    `messages` are as they were posted, and `shown` as they stand after edits, by id. The bot's calls get
    `bot_answers` by route, and `direct` holds its direct messages with the id of whom each was for.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.messages, self.answers = [], [], []
        self.shown, self.refused = {}, []
        self.bot_answers, self.direct, self.webhooks, self.commands = {}, [], [], []
        self.application, self.servers = {"id": "1"}, []

    def refuses(self, body):
        try:
            check_message(body)
        except AssertionError as error:
            self.refused.append(error)
            return True
        return False

    @property
    def text(self):
        return "\n\n".join(self.messages)


@contextmanager
def local_discord(monkeypatch):
    with Channel() as channel:
        monkeypatch.setattr(settings, "DISCORD_API", f"http://127.0.0.1:{channel.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=channel.serve_forever, args=[0.01]).start()
        yield channel
        channel.shutdown()
    assert not channel.refused


def skip_the_wait():
    """Make the one task that is put off ready, and say how many seconds it had left."""
    task = DBTaskResult.objects.get(status="READY")
    left = (task.run_after - timezone.now()).total_seconds()
    task.run_after = timezone.now()
    task.save()
    return left
