"""What happened, in any game. Events are stored for good, so each holds all that its wording needs."""

from typing import Literal

from msgspec import Struct

from rules.common.lines import Die, Line, Term
from rules.common.state import Settings


class Event(Struct, kw_only=True, tag_field="event", omit_defaults=True):
    """`subject` is the combatant it is about, and `other` the one who caused it."""

    subject: str = ""
    other: str = ""
    # None is everyone. Otherwise the GM, and whoever runs one of these combatants.
    audience: tuple[str, ...] | None = None


class Joined(Event, tag="joined"):
    side: str = ""


class Refitted(Event, tag="refitted"):
    pass


class Left(Event, tag="left"):
    pass


class Revealed(Event, tag="revealed"):
    pass


class Vanished(Event, tag="vanished"):
    """Carries the name, since the combatant is hidden by the time that this is read."""

    name: str = ""


class Renamed(Event, tag="renamed"):
    was: str = ""


class ChangedSide(Event, tag="changed_side"):
    side: str = ""


class Rearranged(Event, tag="rearranged"):
    pass


class FightStarted(Event, tag="fight_started"):
    pass


class FightEnded(Event, tag="fight_ended"):
    pass


class RoundBegan(Event, tag="round_began"):
    round: int = 0


class TurnEnded(Event, tag="turn_ended"):
    pass


class Spoke(Event, tag="spoke"):
    to: tuple[str, ...] = ()


class Rolled(Event, tag="rolled"):
    label: str = ""
    notation: str = ""
    dice: tuple[Die, ...] = ()
    terms: tuple[Term, ...] = ()


class Harmed(Event, tag="harmed"):
    """`amount` is not cut down to the HP that was left, which may be a secret."""

    amount: int = 0
    hp: int = 0
    cause: str = ""
    terms: tuple[Term, ...] = ()
    # What the subject's defences took off.
    prevented: int = 0


class Healed(Event, tag="healed"):
    """`amount` is not cut down to the HP that was missing, which may be a secret. `gained` is, if it was recorded."""

    amount: int = 0
    gained: int | None = None
    hp: int = 0
    cause: str = ""
    terms: tuple[Term, ...] = ()


class Adjusted(Event, tag="adjusted"):
    what: str = ""
    value: int = 0
    reason: str = ""
    kind: Literal["pool", "condition"] = "pool"


class ObjectiveSet(Event, tag="objective_set"):
    text: str = ""
    status: Literal["open", "done", "removed"] = "open"


class Configured(Event, kw_only=True, tag="configured"):
    settings: Settings
    before: Settings | None = None


class Undone(Event, tag="undone"):
    """`do` is empty where its actor was hidden."""

    do: str = ""
    # It is to be played again with the same dice.
    retargeted: bool = False


class Told(Event, kw_only=True, tag="told"):
    """A line that came already worded, such as one of an imported transcript."""

    line: Line


COMMON: tuple[type[Event], ...] = tuple(Event.__subclasses__())
