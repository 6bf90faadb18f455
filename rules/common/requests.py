"""Rolls that the GM has asked for, which wait in the order that they were asked."""

from collections.abc import Callable
from typing import Generic, TypeVar

from rules.common.state import Combatant
from rules.problems import Refusal

R = TypeVar("R")
MOST_REQUESTS = 10


class Roller(Combatant, Generic[R], kw_only=True):
    """A combatant that can be asked to roll. `asked` is its oldest request, and `queued` are those behind it."""

    asked: R | None = None
    queued: list[R] = []

    @property
    def requests(self) -> list[R]:
        return [] if self.asked is None else [self.asked, *self.queued]

    def hold(self, requests: list[R]) -> None:
        self.asked, self.queued = next(iter(requests), None), requests[1:]

    def add_request(self, request: R) -> None:
        if len(self.requests) >= MOST_REQUESTS:
            raise Refusal(f"{self.name} has {MOST_REQUESTS} rolls to make already. Withdraw one first.", "targets")
        self.hold([*self.requests, request])

    def take_request(self, fits: Callable[[R], bool]) -> R | None:
        """Removes the oldest that fits."""
        requests = self.requests
        place = next((place for place, request in enumerate(requests) if fits(request)), None)
        if place is None:
            return None
        self.hold(requests[:place] + requests[place + 1 :])
        return requests[place]

    def drop_requests(self, fits: Callable[[R], bool]) -> list[R]:
        """Removes all that fit."""
        dropped = list(filter(fits, self.requests))
        self.hold([request for request in self.requests if not fits(request)])
        return dropped
