"""What Discord sends, and the proof that Discord sent it."""

import time

from django.conf import settings
from django.http import HttpRequest
from msgspec import Struct, field

from accounts.notices.discord import Snowflake

PING, COMMAND, PRESS, DIALOG = 1, 2, 3, 5
THREADS = (10, 11, 12)
# How far a request's timestamp may be from this machine's clock.
FRESH_SECONDS = 300


class DiscordUser(Struct):
    id: Snowflake
    username: str = ""


class Member(Struct):
    user: DiscordUser


class Channel(Struct):
    type: int = 0
    parent_id: Snowflake | None = None


class Argument(Struct):
    name: str
    value: str | bool | None = None


class Control(Struct):
    """A menu that was used, a box of a dialog, or something that holds such boxes."""

    custom_id: str = ""
    value: str | None = None
    values: list[str] = []
    component: "Control | None" = None
    components: "list[Control]" = []

    @property
    def typed(self) -> dict[str, str]:
        """What is in each text box, by its id. No database can store a NUL."""
        inner = [*self.components, *filter(None, [self.component])]
        own = {} if self.value is None else {self.custom_id: self.value.replace("\0", "")}
        return own | {id: text for each in inner for id, text in each.typed.items()}


class Data(Control):
    name: str = ""
    options: list[Argument] = []

    def text_of(self, name: str) -> str:
        return next((str(each.value or "") for each in self.options if each.name == name), "").replace("\0", "")

    def is_set(self, name: str) -> bool:
        return any(each.name == name and each.value is True for each in self.options)


class Message(Struct):
    pass


class Interaction(Struct):
    """`message` is the one that was pressed, or whose button opened the dialog."""

    type: int
    id: str = ""
    application_id: Snowflake = ""
    data: Data = field(default_factory=Data)
    member: Member | None = None
    user: DiscordUser | None = None
    guild_id: Snowflake | None = None
    channel_id: Snowflake | None = None
    channel: Channel = field(default_factory=Channel)
    message: Message | None = None

    @property
    def sender(self) -> DiscordUser | None:
        return self.member.user if self.member else self.user


def is_from_discord(request: HttpRequest) -> bool:
    """A site with no key, or with one that is mistyped, believes nothing."""
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    stamp, signature = (request.headers.get(f"X-Signature-{name}", "") for name in ("Timestamp", "Ed25519"))
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(settings.DISCORD_PUBLIC_KEY))
        key.verify(bytes.fromhex(signature), stamp.encode() + request.body)
        return abs(int(time.time()) - int(stamp)) <= FRESH_SECONDS
    except (InvalidSignature, ValueError):
        return False
