"""What happens in the Duality System."""

from typing import Literal

from rules.common.events import Event
from rules.duality.goal import World
from rules.duality.state import Request, Spending

Obstacle = Literal["", "faces", "tippers"]


class Asked(Event, kw_only=True, tag="asked"):
    request: Request


class Withdrawn(Event, tag="withdrawn"):
    focus: str = ""


class Cast(Event, tag="cast"):
    """The die falls. `mark` is the number to get past."""

    focus: str = ""
    purpose: str = ""
    world: World = "waking"
    margin: int = 0
    mark: int = 0
    sides: int = 0
    die: int = 0


class Reopened(Event, kw_only=True, tag="reopened"):
    """An unasked roll goes back to the die as it fell, on the Keymaster's terms."""

    request: Request
    world: World = "waking"
    mark: int = 0
    die: int = 0
    refunded: Spending = Spending()


class Hindered(Event, tag="hindered"):
    against: int = 0
    before: int = 0
    die: int = 0


class FellShort(Event, tag="fell_short"):
    shortfall: int = 0
    # What kept it from being tipped to a success.
    obstacle: Obstacle = ""


class Proposed(Event, tag="proposed"):
    interest: str = ""
    uses: int = 0


class Judged(Event, tag="judged"):
    interest: str = ""
    allowed: bool = False


class Tipped(Event, kw_only=True, tag="tipped"):
    spending: Spending
    before: int = 0
    die: int = 0


class Closed(Event, tag="closed"):
    die: int = 0
    success: bool = False


class Travelled(Event, tag="travelled"):
    world: World = "waking"


class Rewarded(Event, tag="rewarded"):
    tippers: int = 0


EVENTS = (Asked, Withdrawn, Cast, Reopened, Hindered, FellShort, Proposed, Judged, Tipped, Closed, Travelled, Rewarded)
