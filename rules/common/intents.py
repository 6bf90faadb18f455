"""What someone asks to do, in any game. Each game adds its own."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct

from rules.common.state import Combatant, Settings, When
from rules.limits import ANNOUNCEMENT_LENGTH, Count, Name, Names, Note, Number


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

    def can_reach(self, one: Combatant) -> bool:
        """A trigger passes over a target that its step would be refused for."""
        return True

    def spelled(self, whom: str) -> str:
        """As a trigger's sentence has one of a game's own steps."""
        return self.do.replace("_", " ") + (whom and f" ({whom})")


class AskToRoll(GmIntent, frozen=True, kw_only=True):
    """Each game adds what is rolled. Each result moves the clock that `success` or `failure` names."""

    purpose: Name = ""
    success: Name = ""
    failure: Name = ""


class Join(Intent, frozen=True, kw_only=True, tag="join"):
    """Built by the service that stores the sheet, never read from a request."""

    asked_by = "service"

    id: str
    name: str
    side: str
    sheet: str
    npc: bool = False
    hidden: bool = False
    # For one that comes as it was elsewhere: see Combatant.
    extra_hp: int = 0
    summoner: str = ""


class Refit(Intent, frozen=True, kw_only=True, tag="refit"):
    """Bring in a newer sheet. Built by a service, like Join."""

    sheet: str


class StartFight(GmIntent, frozen=True, tag="start_fight"):
    first: Name = ""


class EndFight(GmIntent, frozen=True, tag="end_fight"):
    """`result` is how it went for the heroes."""

    result: Literal["", "won", "lost"] = ""


class Undo(GmIntent, frozen=True, tag="undo"):
    """Carried out by the log, which holds the earlier states. `post` takes back every step of the latest post."""

    seq: int | None = None
    post: bool = False


class Redo(Undo, frozen=True, tag="redo"):
    """Puts back what the latest undo took back."""


class Adjust(GmIntent, frozen=True, tag="adjust"):
    """`pool`, which is HP if left out, gets a new `value` or `maximum`, or moves `by` so much.

    `change` is either of those as people type it: 12, -5 or +3. With `turns` at 0 the condition or tag ends.
    `cooldown` lists all the commands that are to be cooling.
    """

    reason: Note = ""
    hp: Number | None = None
    ip: Number | None = None
    stamina: Number | None = None
    pool: Name = ""
    value: Number | None = None
    by: Number | None = None
    change: Name = ""
    maximum: Count | None = None
    condition: Name = ""
    tag: Name = ""
    turns: Count | None = None
    cooldown: Names | None = None

    def can_reach(self, one: Combatant) -> bool:
        return not (self.condition and one.down and self.hp is None and not self.pool)


class SetRound(GmIntent, frozen=True, tag="round"):
    """`first` is the side that is up, and `done` are those who have had their turn. It sets off no trigger."""

    number: Count = 1
    first: Name = ""
    done: Names | None = None


class Improvise(GmIntent, frozen=True, tag="improvise"):
    """An attack that is on no sheet, in the games that have attacks. `amount` may be dice, as in 2d6+1."""

    name: Name = ""
    amount: Name | Count = ""
    element: Name = ""
    condition: Name = ""
    turns: Count | None = None
    dodge: bool = True
    source: Name = ""

    def can_reach(self, one: Combatant) -> bool:
        return not one.down


class MoveClock(GmIntent, frozen=True, tag="clock"):
    """`size` makes or resizes it, `by` moves it and `value` sets it. What is left out stays as it is."""

    name: Name = ""
    size: Count | None = None
    by: Number | None = None
    value: Count | None = None
    secret: bool | None = None
    per_round: Number | None = None
    objective: Note | None = None
    when_full: Literal["done", "failed"] | None = None
    remove: bool = False


class Call(GmIntent, frozen=True, tag="call"):
    """Outside a fight, the encounter waits on the targets until each has posted. With no targets, on nobody."""

    withdraw: bool = False


class Announce(GmIntent, frozen=True, tag="announce"):
    """A line of the story. With targets, only they hear it."""

    words: Annotated[str, Meta(max_length=ANNOUNCEMENT_LENGTH)] = ""


# An NPC's sheet, or the key of one that the encounter holds. On an enemy's own sheet, the name of one of its `forms`.
SheetOrKey = dict[str, Any] | str


class Summon(GmIntent, frozen=True, tag="summon"):
    """With no `side` they join their summoner's, or else the foes."""

    sheet: SheetOrKey = ""
    count: Count = 1
    side: Name = ""
    hidden: bool = False


class Transform(GmIntent, frozen=True, tag="transform"):
    """The targets, which are NPCs, change to another sheet. They keep their wounds unless `healed`."""

    sheet: SheetOrKey = ""
    healed: bool = False


class Dismiss(GmIntent, frozen=True, tag="dismiss"):
    """The targets leave the encounter."""


class SetTrigger(GmIntent, frozen=True, tag="trigger"):
    """`steps` are steps of the GM's. With `replaces`, it takes the place of the trigger that has that id."""

    when: When = When()
    steps: tuple[dict[str, Any], ...] = ()
    name: Name = ""
    shown: bool = False
    replaces: Name = ""


class RemoveTrigger(GmIntent, frozen=True, tag="remove_trigger"):
    """`trigger` is its id or its name."""

    trigger: Name = ""


class EndTurn(Intent, frozen=True, tag="end_turn"):
    prefer: Names = ()


class Post(Intent, frozen=True, tag="post"):
    """`to` makes it a whisper, and `secret` keeps it between its author and the GM. `talk` is out of character.

    With `turn` it is the prose of the actor's last turn, which was cut short, and goes into that turn's post.
    With `speaker` and no actor, the GM speaks as someone of that name who is not on the board.
    Outside a fight, `next` says whose post is next.
    """

    asked_by = "anyone"

    to: Names = ()
    secret: bool = False
    talk: bool = False
    turn: bool = False
    speaker: Name = ""
    next: Names = ()


class FreeRoll(Intent, frozen=True, tag="free_roll"):
    """With no `notation` it rolls `stat`, one of the actor's own."""

    asked_by = "anyone"

    stat: Name = ""
    notation: Note = ""
    label: Name = ""
    secret: bool = False


class Reveal(GmIntent, frozen=True, tag="reveal"):
    def can_reach(self, one: Combatant) -> bool:
        return one.hidden


class Hide(GmIntent, frozen=True, tag="hide"):
    def can_reach(self, one: Combatant) -> bool:
        return not one.hidden


class Leave(Intent, frozen=True, tag="leave"):
    pass


class ChangeSide(GmIntent, frozen=True, tag="change_side"):
    side: Name = ""


class Rearrange(GmIntent, frozen=True, tag="rearrange"):
    """The targets move to the front of the turn order, in the order given."""


class SetObjective(GmIntent, frozen=True, tag="objective"):
    objective: Note = ""
    status: Literal["open", "done", "failed", "removed"] = "open"


class Configure(GmIntent, frozen=True, kw_only=True, tag="configure"):
    settings: Settings


ASKABLE: tuple[type[Intent], ...] = (
    StartFight,
    EndFight,
    Undo,
    Redo,
    Adjust,
    SetRound,
    MoveClock,
    Call,
    Announce,
    Summon,
    Transform,
    Dismiss,
    SetTrigger,
    RemoveTrigger,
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
