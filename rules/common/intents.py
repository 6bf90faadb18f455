"""What someone asks to do, in any game. Each game adds its own."""

from typing import ClassVar, Literal

from msgspec import Struct

from rules.common.state import Settings
from rules.limits import Count, Name, Names, Note, Number


class Intent(Struct, frozen=True, kw_only=True, tag_field="do", forbid_unknown_fields=True, omit_defaults=True):
    # Who may ask for it: whoever runs `actor`; that person, or the GM with no actor; only the GM;
    # or a service, which has decided that for itself.
    asked_by: ClassVar[Literal["actor", "anyone", "gm", "service"]] = "actor"

    actor: Name | None = None
    targets: Names = ()

    @property
    def do(self) -> str:
        return str(self.__struct_config__.tag)


class GmIntent(Intent, frozen=True):
    asked_by = "gm"


class Join(Intent, frozen=True, kw_only=True, tag="join"):
    """Built by the service that stores the sheet, never read from a request."""

    asked_by = "service"

    id: str
    name: str
    side: str
    sheet: str
    npc: bool = False
    hidden: bool = False


class Refit(Intent, frozen=True, kw_only=True, tag="refit"):
    """Bring in a newer sheet. Built by a service, like Join."""

    sheet: str


class StartFight(GmIntent, frozen=True, tag="start_fight"):
    first: Name = ""


class EndFight(GmIntent, frozen=True, tag="end_fight"):
    pass


class Undo(GmIntent, frozen=True, tag="undo"):
    """Carried out by the log, which holds the earlier states. `post` takes back every step of the latest post."""

    seq: int | None = None
    post: bool = False


class Adjust(GmIntent, frozen=True, tag="adjust"):
    """Any pool can be named by `pool` and `value`. With `turns` at 0 the condition ends."""

    reason: Note = ""
    hp: Number | None = None
    ip: Number | None = None
    stamina: Number | None = None
    pool: Name = ""
    value: Number | None = None
    condition: Name = ""
    turns: Count | None = None


class EndTurn(Intent, frozen=True, tag="end_turn"):
    prefer: Names = ()


class Post(Intent, frozen=True, tag="post"):
    """`to` makes it a whisper, and `secret` keeps it between its author and the GM. `talk` is out of character.

    With `turn` it is the prose of the actor's last turn, which was cut short, and goes into that turn's post.
    """

    asked_by = "anyone"

    to: Names = ()
    secret: bool = False
    talk: bool = False
    turn: bool = False


class FreeRoll(Intent, frozen=True, tag="free_roll"):
    asked_by = "anyone"

    notation: Note = ""
    label: Name = ""
    secret: bool = False


class Reveal(GmIntent, frozen=True, tag="reveal"):
    pass


class Hide(GmIntent, frozen=True, tag="hide"):
    pass


class Leave(Intent, frozen=True, tag="leave"):
    pass


class ChangeSide(GmIntent, frozen=True, tag="change_side"):
    side: Name = ""


class Rearrange(GmIntent, frozen=True, tag="rearrange"):
    """The targets move to the front of the turn order, in the order given."""


class SetObjective(GmIntent, frozen=True, tag="objective"):
    objective: Note = ""
    status: Literal["open", "done", "removed"] = "open"


class Configure(GmIntent, frozen=True, kw_only=True, tag="configure"):
    settings: Settings


ASKABLE: tuple[type[Intent], ...] = (
    StartFight,
    EndFight,
    Undo,
    Adjust,
    EndTurn,
    Post,
    FreeRoll,
    Reveal,
    Hide,
    Leave,
    ChangeSide,
    Rearrange,
    SetObjective,
    Configure,
)
