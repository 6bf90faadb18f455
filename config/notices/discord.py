"""Discord's side of a webhook: its addresses, its limit on length, and one request."""

import logging
import re
from collections.abc import Iterator
from typing import Annotated, NamedTuple
from urllib.parse import parse_qs

import msgspec
import requests

from config.notices.models import Webhook
from rules.problems import Refusal

# Requests go here whatever was typed: only the number, the token and the thread are taken from an address.
WEBHOOKS = "https://discord.com/api/v10/webhooks"
CONTENT_LENGTH = 2_000
TIMEOUT_SECONDS = (3, 5)
NO_LINK_PREVIEWS = 4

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


class _RateLimit(msgspec.Struct):
    retry_after: Annotated[float, msgspec.Meta(ge=0, le=86_400)]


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


def split(text: str) -> Iterator[str]:
    """Pieces that each fit a message, cut between lines wherever a line fits."""
    piece = ""
    for line in text.split("\n"):
        for part in _cut(line):
            if piece and length_of(piece) + 1 + length_of(part) > CONTENT_LENGTH:
                yield piece
                piece = ""
            piece = f"{piece}\n{part}" if piece else part
    if piece.strip():
        yield piece


def _cut(line: str) -> list[str]:
    """A backslash stays with the sign that it escapes."""
    if length_of(line) <= CONTENT_LENGTH:
        return [line]
    return re.findall(rf"(?:\\.|.){{1,{CONTENT_LENGTH // 3}}}", line)


def post(webhook: Webhook, content: str) -> Answer:
    """It raises nothing, since the errors of a request quote its address."""
    try:
        response = requests.post(
            f"{WEBHOOKS}/{webhook.number}/{webhook.token}",
            params={"wait": "true", "thread_id": webhook.thread or None},
            json={"content": content, "allowed_mentions": {"parse": []}, "flags": NO_LINK_PREVIEWS},
            timeout=TIMEOUT_SECONDS,
            allow_redirects=False,
        )
    except (OSError, ValueError):
        return Answer(0)
    try:
        wait = msgspec.json.decode(response.content, type=_RateLimit).retry_after
    except ValueError:
        wait = None
    return Answer(response.status_code, wait)
