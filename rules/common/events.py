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
    result: Literal["", "won", "lost"] = ""


class RoundBegan(Event, tag="round_began"):
    round: int = 0


class RoundSet(Event, tag="round_set"):
    round: int = 0


class TurnEnded(Event, tag="turn_ended"):
    pass


class Spoke(Event, tag="spoke"):
    to: tuple[str, ...] = ()
    # The name of someone who is not on the board, as whom the GM speaks.
    speaker: str = ""


def speaker_in(events: list[Event]) -> str:
    return next((event.speaker for event in events if isinstance(event, Spoke)), "")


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
    """`by` is the change that was asked for, which is not cut down to the pool's range: that may be a secret."""

    what: str = ""
    value: int = 0
    reason: str = ""
    kind: Literal["pool", "condition", "maximum"] = "pool"
    by: int | None = None
    was: int | None = None


class Tagged(Event, tag="tagged"):
    """With no `turns` it stays, and at 0 it has ended."""

    name: str = ""
    turns: int | None = None
    reason: str = ""


class ClockMoved(Event, tag="clock_moved"):
    """`was` is None for a clock that is new to the event's audience."""

    name: str = ""
    value: int = 0
    size: int = 0
    was: int | None = None
    filled: bool = False
    removed: bool = False


class Called(Event, tag="called"):
    withdrawn: bool = False


class Announced(Event, tag="announced"):
    text: str = ""


class Transformed(Event, tag="transformed"):
    """`was` is its earlier name. An `edit` is the GM's own change to a sheet, and no part of the story."""

    was: str = ""
    edit: bool = False


class TriggerSet(Event, tag="trigger_set"):
    text: str = ""


class Foretold(Event, tag="foretold"):
    """What the players learn of a trigger that is shown."""

    text: str = ""


class TriggerFired(Event, tag="trigger_fired"):
    name: str = ""


class TriggerDropped(Event, tag="trigger_dropped"):
    name: str = ""
    why: str = ""


class StepLeftOut(Event, tag="step_left_out"):
    """`name` is the trigger's."""

    name: str = ""
    why: str = ""


class ObjectiveSet(Event, tag="objective_set"):
    text: str = ""
    status: Literal["open", "done", "failed", "removed"] = "open"


class Configured(Event, kw_only=True, tag="configured"):
    settings: Settings
    before: Settings | None = None


class Undone(Event, tag="undone"):
    """`do` is empty where its actor was hidden."""

    do: str = ""
    # It is to be played again with the same dice.
    retargeted: bool = False
    # It was taken back, and now stands again.
    redone: bool = False


class Told(Event, kw_only=True, tag="told"):
    """A line that came already worded, such as one of an imported transcript."""

    line: Line


def begins_in_secret(events: list[Event]) -> bool:
    """Whether their step was on a secret clock, which stays secret even if it sets off what everyone sees."""
    return bool(events) and isinstance(events[0], ClockMoved) and events[0].audience is not None


COMMON: tuple[type[Event], ...] = tuple(Event.__subclasses__())
