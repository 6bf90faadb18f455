"""What a fight remembers about each combatant."""

from typing import Literal

from msgspec import Struct, field

from rules.command.style_language import AddedProperty, MoveTest
from rules.command.terms import Action, Element, Stat
from rules.common.lines import Term
from rules.common.requests import Roller

Kind = Literal["basic", "command", "provision"]


class Status(Struct, frozen=True, array_like=True):
    """A condition, or anything timed like one. `key` is a standard condition's id, or one made up for the rest."""

    key: str
    name: str
    good: bool


class Held(Struct, omit_defaults=True):
    status: Status
    turns: int
    # Whether the bearer's turn in progress is one of its turns.
    counted: bool = False
    by: str = ""
    # The die that a Phoenix Down will roll, and what its user's bonuses to healing add to that.
    die: int = 0
    bonus: int = 0


class Rider(Struct, frozen=True, array_like=True):
    """A condition that travels with an attack, and what was rolled for it."""

    status: Status
    total: int


class Attack(Struct, omit_defaults=True):
    id: str
    # Its place among the attacks that are incoming anywhere.
    number: int
    # Empty for a hazard of the GM's.
    by: str
    name: str
    kind: Kind = "basic"
    action: Action | None = None
    mode: int = 1
    # The type of a property that a style added.
    added: AddedProperty | None = None
    # None if it deals no damage.
    die: Term | None = None
    modifiers: tuple[Term, ...] = ()
    breach: int | None = None
    element: Element | None = None
    riders: tuple[Rider, ...] = ()
    turns: int = 1
    # What a Cover takes off, once someone has Covered it.
    cover: int | None = None
    # The target's turn in progress settles it.
    due: bool = False
    asked: bool = False
    dodgeable: bool = True
    # It passes Guard by.
    pierces: bool = False


class Wound(Struct, frozen=True, array_like=True):
    """An attack that cost HP as this turn settled, which a Counterattack can answer."""

    id: str
    by: str
    name: str
    action: Action | None
    amount: int


class Taken(Struct, frozen=True, array_like=True):
    """An action of the turn in progress. `command` is empty for a basic one."""

    stat: Stat | None
    command: str
    targets: tuple[str, ...]


class Turn(Struct, omit_defaults=True):
    # Once it has settled or acted, the time for Dodging is past.
    settled: bool = False
    actions: list[Taken] = []
    provision: bool = False
    # The command at hand, until it joins `actions`.
    using: str = ""
    # Each kind of thing done, in the words of the style language. Stored logs fix the name in the JSON.
    action_kinds: list[str] = field(default_factory=list, name="deeds")
    # Kept only for one who is `styled`.
    attacked: tuple[str, ...] = ()
    wounds: list[Wound] = []
    # What comes up as the turn ends.
    guard: int = 0
    recoil: int = 0
    shell: int = 0
    property_added: bool = False


class Reminder(Struct, frozen=True, array_like=True):
    name: str
    text: str
    owner: str


class Aura(Struct, frozen=True, array_like=True):
    """A bonus or a penalty that somebody's rule keeps up, for the actions that pass `ifs`.

    With a `term` it is an affinity to that element or condition instead, and `roll` says which.
    """

    name: str
    roll: str
    amount: int
    ifs: tuple[MoveTest, ...] = ()
    term: str = ""


class Past(Struct, frozen=True, array_like=True):
    """Something that a combatant did, and the latest round in which it did so."""

    did: str
    target: str
    name: str
    element: str
    action_kinds: tuple[str, ...]
    round: int


class Request(Struct, frozen=True, omit_defaults=True):
    """A check that the GM has asked for. `success` and `failure` name clocks, which may be secret."""

    stat: Stat
    difficulty: int
    purpose: str = ""
    success: str = ""
    failure: str = ""


class Member(Roller[Request], kw_only=True, omit_defaults=True):
    hp: int
    ip: int
    # None until it differs from the sheet's.
    deck: tuple[str, ...] | None = None
    cooling: list[str] = []
    # By key, oldest first.
    conditions: dict[str, Held] = {}
    incoming: list[Attack] = []
    guard: int = 0
    recoil: int = 0
    shell: int = 0
    shield: int = 0
    # The shield outlasts the next turn to end, which would otherwise take it away before any attack met it.
    shield_lasts: bool = False
    breach: int | None = None
    turn: Turn | None = None
    # The downtime posts that each Tent still waits for.
    tents: list[int] = []
    # What its user's bonuses to healing add to the next Tent's rest.
    tent_bonus: int = 0
    # The Mark that waits for the GM's answer.
    invoked: str = ""

    # What the players have learned of an NPC.
    known_affinities: list[str] = []
    known_commands: list[str] = []

    # Whether any style rule could be its to run. Most combatants have none, and skip all that work.
    styled: bool = False
    # Whether its sheet brings rules that answer happenings or keep up auras, and rules that ask what was done earlier.
    watches: bool = False
    reads_history: bool = False
    resource: int = 0
    # The limited rules that have fired, and whether for the turn or the fight.
    fired: dict[str, str] = {}
    reminders: list[Reminder] = []
    last_action_kinds: tuple[str, ...] = field(default=(), name="last_deeds")
    last_targets: tuple[str, ...] = ()
    attacked_last_turn: tuple[str, ...] = ()
    remembered: Element | None = None
    auras: tuple[Aura, ...] = ()
    # Oldest first. It is kept only while somebody's rule could ask about it.
    history: list[Past] = []
