"""The places where a notice can reach someone. A new one is a subclass of `Channel`, registered as its app starts."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from enum import Enum, auto

from accounts.notices.kinds import Kind
from accounts.notices.models import Notice


class Outcome(Enum):
    SENT = auto()
    # It may work later, so it is tried again.
    FAILED = auto()
    # This channel will never carry this notice.
    UNREACHABLE = auto()


Outcomes = Iterator[tuple[Notice, Outcome]]


class Channel(ABC):
    # Stored in people's choices, so it never changes.
    id: str
    label: str
    # Someone who wants each thing once gets it from the channel of lowest rank that reaches them.
    rank: int
    kinds: Collection[str] = tuple(Kind.values)
    # It is used in the background and waits out quiet hours. Any other is handed notices just before they are stored.
    interrupts = True
    # What someone whom it cannot reach can do about that, and the name of the route where they do it.
    advice = ""
    route = ""

    def is_offered(self) -> bool:
        """Whether this site is set up for it."""
        return True

    @abstractmethod
    def reachable(self, users: Collection[int]) -> set[int]:
        """Those of these user ids that it has an address for."""

    @abstractmethod
    def send(self, notices: Sequence[Notice]) -> Outcomes:
        """Yield each as soon as its outcome is known. One that is not yielded has failed."""


class Inbox(Channel):
    """The site's own list of notices."""

    id, label, rank, interrupts = "site", "This site", 0, False

    def reachable(self, users: Collection[int]) -> set[int]:
        return set(users)

    def send(self, notices: Sequence[Notice]) -> Outcomes:
        for notice in notices:
            notice.listed = True
            yield notice, Outcome.SENT


_CHANNELS: dict[str, Channel] = {}


def register(*channels: Channel) -> None:
    _CHANNELS.update((channel.id, channel) for channel in channels)


def offered_channels() -> list[Channel]:
    return sorted((channel for channel in _CHANNELS.values() if channel.is_offered()), key=lambda each: each.rank)
