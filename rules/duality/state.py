"""A Duality System character in an encounter, and the roll that it has in hand."""

from msgspec import Struct

from rules.common.requests import Roller
from rules.duality.goal import Goal, World


class Request(Struct, frozen=True, omit_defaults=True):
    """The terms of a roll."""

    focus: str
    margin: int = 0
    against: int = 0
    situational: int = 0
    allowed: tuple[str, ...] = ()
    see_first: bool = False
    purpose: str = ""
    # The clocks that each result moves, which may be secret.
    success: str = ""
    failure: str = ""


class Spending(Struct, frozen=True, omit_defaults=True):
    situational: int = 0
    interest: str = ""
    uses: int = 0
    rewards: int = 0

    @property
    def total(self) -> int:
        return self.situational + self.uses + self.rewards


class OpenRoll(Struct, omit_defaults=True):
    """`goal` is fixed as the die falls, so that travelling cannot turn a failure around."""

    request: Request
    goal: Goal
    die: int
    # The Keymaster has yet to give negative Tippers.
    unseen: bool = False
    # What the player will spend if the Keymaster allows its Interest.
    proposal: Spending | None = None
    refused: list[str] = []

    @property
    def with_keymaster(self) -> bool:
        return self.unseen or self.proposal is not None


class UnaskedRoll(Struct, omit_defaults=True):
    """A player's own roll, as the die fell. It need not wait for the Keymaster, who may still have a say on it."""

    request: Request
    goal: Goal
    die: int
    spent: Spending = Spending()

    @property
    def tipped(self) -> int:
        return self.goal.tipped(self.die, self.spent.total)


class Traveller(Roller[Request], kw_only=True):
    world: World = "waking"
    rewards: int = 0
    # Uses left, by Interest.
    interests: dict[str, int] = {}
    roll: OpenRoll | None = None
    # Its latest roll, if that was unasked and the Keymaster has not spoken since.
    unasked: UnaskedRoll | None = None
