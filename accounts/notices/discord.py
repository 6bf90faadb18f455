"""Discord's API: a webhook's address, the limit on length, one request, and what its refusals mean."""

import logging
import re
from collections.abc import Iterator
from importlib.metadata import version
from typing import Annotated, Any, NamedTuple, TypeVar
from urllib.parse import parse_qs

import msgspec
import requests
from django.conf import settings
from django.utils.encoding import iri_to_uri

from accounts.notices.models import Message, Webhook
from rules.problems import Refusal

CONTENT_LENGTH = 2_000
TIMEOUT_SECONDS = (3, 5)
NO_LINK_PREVIEWS = 4
NO_MENTIONS: dict[str, list[str]] = {"parse": []}
VERSION = version("turnpost")
T = TypeVar("T")
Snowflake = Annotated[str, msgspec.Meta(pattern=r"^[0-9]{1,20}\Z")]

# Discord's error codes, by what they stand in the way of.
UNKNOWN_MESSAGE = 10008
FOR_THE_MESSAGE = {
    200000: "The server's AutoMod blocked a message.",
    240000: "Discord refused a message, because it thinks that a link in it is harmful.",
}
FOR_NOW = {
    50083: "The thread is archived. Open it again in Discord.",
    160005: "The thread is locked. Unlock it in Discord.",
}
FOR_GOOD = {
    10003: "Discord knows no thread with that ID in this channel.",
    10015: "Discord says that it no longer exists.",
    220001: "A forum channel needs the ID of one of its threads.",
}
FOR_THE_THREAD = {10003, *FOR_NOW}

_ADDRESS = re.compile(
    r"https://(?:(?:canary|ptb|www)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks"
    r"/(?P<number>\d{1,20})/(?P<token>[\w-]{1,200})/?(?:\?(?P<query>[\w=&]{0,200}))?",
    re.ASCII | re.IGNORECASE,
)

# Its warning about a malformed answer quotes the address that was asked.
logging.getLogger("urllib3.connection").setLevel(logging.ERROR)


class Address(NamedTuple):
    number: str
    token: str
    thread: str


class Answer(NamedTuple):
    """`status` is 0 if none came."""

    status: int
    retry_after: float | None = None
    code: int = 0
    # Of what it made, and the channel that this is in.
    id: str = ""
    channel: str = ""
    content: bytes = b""

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def may_pass(self) -> bool:
        """The same request may work later."""
        return self.status in (0, 429) or self.status >= 500

    def read(self, shape: type[T]) -> T | None:
        try:
            return msgspec.json.decode(self.content, type=shape) if self.ok else None
        except ValueError:
            return None

    @property
    def ends_the_webhook(self) -> bool:
        return self.code in FOR_GOOD or self.status in (401, 404)

    @property
    def refuses_the_message(self) -> bool:
        """Sending the same again would not help."""
        return self.code in FOR_THE_MESSAGE or (self.status == 400 and self.code not in FOR_NOW)

    @property
    def reason(self) -> str:
        if known := (FOR_THE_MESSAGE | FOR_NOW | FOR_GOOD).get(self.code):
            return known
        if self.ends_the_webhook:
            return FOR_GOOD[10015]
        if self.refuses_the_message:
            return f"Discord refused a message, with error {self.code or self.status}."
        return self.trouble

    @property
    def trouble(self) -> str:
        return f"Discord answered with error {self.status}." if self.status else "Discord could not be reached."


class _Body(msgspec.Struct):
    """As much as we read of any answer."""

    retry_after: Annotated[float, msgspec.Meta(ge=0, le=86_400)] | None = None
    code: int = 0
    id: Annotated[str, msgspec.Meta(pattern=r"^[\w-]{0,32}\Z")] = ""
    channel_id: Snowflake = ""


def parse_address(text: str, thread: str = "") -> Address:
    """A refusal never quotes the text, which may be a secret with one slip in it."""
    match = _ADDRESS.fullmatch(text.strip())
    if match is None:
        raise Refusal(
            "That is not a Discord webhook's address, which starts with https://discord.com/api/webhooks/ and ends "
            "with a number, a slash and a token. Use Copy Webhook URL in Discord.",
            "address",
        )
    thread = thread.strip() or parse_qs(match["query"] or "").get("thread_id", [""])[-1]
    if not re.fullmatch(r"[0-9]{0,20}", thread):
        raise Refusal("A thread's ID is a number of up to 20 digits. Use Copy Thread ID in Discord.", "thread_id")
    return Address(match["number"], match["token"], thread)


def length_of(text: str) -> int:
    """An emoji counts as two, which is safe however Discord counts."""
    return len(text.encode("utf-16-le")) // 2


def split(text: str, most: int = CONTENT_LENGTH) -> Iterator[str]:
    """Pieces that each fit a message, cut between lines wherever a line fits."""
    piece = ""
    for line in text.split("\n"):
        for part in _cut(line, most):
            if piece and length_of(piece) + 1 + length_of(part) > most:
                yield piece
                piece = ""
            piece = f"{piece}\n{part}" if piece else part
    if piece.strip():
        yield piece


def _cut(line: str, most: int) -> list[str]:
    """A backslash stays with the sign that it escapes."""
    if length_of(line) <= most:
        return [line]
    return re.findall(rf"(?:\\.|.){{1,{most // 3}}}", line)


def send(webhook: Webhook, content: str, first: Message) -> Answer:
    """`first` is the first of the messages that `content` is made of. If that has gone already, this edits it."""
    # Only the number, the token and the thread are taken from an address that was typed.
    path = f"/webhooks/{webhook.number}/{webhook.token}"
    body = {"content": content, "allowed_mentions": NO_MENTIONS, "flags": NO_LINK_PREVIEWS}
    if not first.sent_as:
        return call("POST", path, body | first.extras, {"wait": "true", "thread_id": webhook.thread or None})
    path, query = f"{path}/messages/{first.sent_as}", {"thread_id": first.thread or None}
    return call("PATCH", path, body, query) if content else call("DELETE", path, None, query)


def call_as_bot(method: str, path: str, body: object = None) -> Answer:
    return call(method, path, body, authorization=f"Bot {settings.DISCORD_BOT_TOKEN}")


def call(method: str, path: str, body: object, query: dict[str, Any] | None = None, authorization: str = "") -> Answer:
    """It raises nothing, since errors would quote a webhook's token."""
    headers = {"User-Agent": f"DiscordBot ({iri_to_uri(settings.SITE_URL)}, {VERSION})"}
    try:
        response = requests.request(
            method,
            settings.DISCORD_API + path,
            params=query,
            headers=headers | {"Authorization": authorization} if authorization else headers,
            json=body,
            timeout=TIMEOUT_SECONDS,
            allow_redirects=False,
        )
    except (OSError, ValueError):
        return Answer(0)
    try:
        found = msgspec.json.decode(response.content, type=_Body)
    except ValueError:
        found = _Body()
    return Answer(response.status_code, found.retry_after, found.code, found.id, found.channel_id, response.content)
