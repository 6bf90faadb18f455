"""An encounter's bookkeeping beside the rules' state. It lives in the encounter's row, so a page reads it for free."""

import time
from datetime import UTC, datetime, timedelta
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from combat.timeline import Timeline
from rules.common.state import Viewer

T = TypeVar("T")
EVERYONE = ""
Seq = Annotated[int, Meta(ge=0, le=2**62)]
Why = Literal["turn", "roll", "post"]
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MICROSECOND = timedelta(microseconds=1)


def stamp() -> int:
    """Microseconds since 1970, by the server's clock."""
    return time.time_ns() // 1_000


def moment(stamp: int) -> datetime:
    return EPOCH + stamp * MICROSECOND


def stamp_of(moment: datetime) -> int:
    return (moment - EPOCH) // MICROSECOND


def first_seq() -> int:
    """However wrong the clock is, it leaves room below 2**53."""
    return min(stamp(), 2**52)


class Wait(Struct, frozen=True, array_like=True):
    """A combatant that is waited on, since a `seq`: for its turn, for a roll that the GM asked for, or for its post."""

    id: str
    name: str
    hidden: bool
    round: int
    since: int
    why: Why = "turn"


class UndoRequest(Struct, frozen=True):
    by: str
    since: int


class Deadline(Struct, frozen=True):
    """Hours count only on days that are not in `skip` (Monday is 0), as they fall in `zone`."""

    hours: float
    # How many hours before the deadline the reminder goes.
    reminder: float
    skip: tuple[int, ...]
    zone: str
    # Whether the combatants that have no player are timed too.
    times_gm: bool
    # A stamp, or 0.
    paused_until: int


class Planned(Struct, frozen=True):
    """A user's plan for a combatant, which has been waiting or stopped since a `seq`."""

    actor: str
    user: int
    since: int
    stopped: bool = False
    # Whether the fight was waiting on its combatant when it stopped.
    in_turn: bool = False


class CutShort(Struct, frozen=True, array_like=True):
    """A turn that its player did not get to end: its post, if it has one, and the step that closed it."""

    post: str
    seq: int
    # Whether it was only the answer to a check, between fights.
    is_roll: bool = False


class Ledger(Timeline, omit_defaults=True):
    """Each "when" and "since" is a `seq`, which `time_of` turns into a time."""

    # The latest step heard by everyone, and by each combatant's side of a secret.
    seqs: dict[str, int] = {}
    # Combatant id -> user id. The GMs run any combatant that has no player.
    players: dict[str, int] = {}
    stand_ins: dict[str, int] = {}
    # For each combatant in the middle of a turn: who is posting it, and for whom -> the post's id.
    open_posts: dict[str, dict[str, str]] = {}
    # The step that closed each combatant's latest turn.
    last_turns: dict[str, int] = {}
    # By combatant, the turns whose prose may still follow.
    cut_short: dict[str, CutShort] = {}
    waiting: list[Wait] = []
    # Since when the rules have needed the GM's own answer, or 0.
    gm_wanted: int = 0
    undo_request: UndoRequest | None = msgspec.field(default=None, name="undo_wish")
    deadline: Deadline | None = None
    # When a GM last restarted the clock, and the latest undo that the timekeeper has seen.
    restarted: int = 0
    undone: int = 0
    # By combatant: when it was reminded of its deadline, and when its automatic turn stopped for the GM.
    reminded: dict[str, int] = {}
    halted: dict[str, int] = {}
    why_halted: dict[str, str] = {}
    # When a combatant that was being waited on passed to someone else.
    handed_over: dict[str, int] = {}
    plans: list[Planned] = []
    # The joined sheets whose books have a newer revision that could be brought in.
    outdated_sheets: list[str] = []
    # Whether the story goes on in another encounter.
    continued: bool = False

    def moment_of(self, seq: int, reading: int | None = None) -> datetime:
        return moment(self.time_of(seq, reading))

    def controls(self, user_id: int | None) -> frozenset[str]:
        return frozenset(
            id for holders in (self.players, self.stand_ins) for id, user in holders.items() if user == user_id
        )

    def release(self, user_id: int) -> None:
        """Their combatants pass to the GMs."""
        self.players = {id: user for id, user in self.players.items() if user != user_id}
        self.stand_ins = {id: user for id, user in self.stand_ins.items() if user != user_id}

    def note_plan(self, actor: str, user: int, planned: Planned | None) -> None:
        others = [each for each in self.plans if (each.actor, each.user) != (actor, user)]
        self.plans = [*others, planned] if planned else others

    def current_plans(self) -> list[Planned]:
        """Those whose turn has not gone by."""
        return [
            plan
            for plan in self.plans
            if plan.since > self.last_turns.get(plan.actor, 0)
            and (not plan.in_turn or any(wait.id == plan.actor and wait.since < plan.since for wait in self.waiting))
        ]

    def still_waited_on(self, by_combatant: dict[str, T]) -> dict[str, T]:
        return {wait.id: by_combatant[wait.id] for wait in self.waiting if wait.id in by_combatant}

    def heard_by(self, viewer: Viewer) -> int:
        """The latest step that a viewer who is no GM can see."""
        return max(self.seqs.get(key, 0) for key in (EVERYONE, *viewer.controls))

    def waiting_for(self, viewer: Viewer) -> list[Wait]:
        """The turns that are this person's to take."""
        return [
            wait for wait in self.waiting if wait.id in viewer.controls or (viewer.gm and wait.id not in self.players)
        ]


read_ledger = msgspec.json.Decoder(Ledger).decode
