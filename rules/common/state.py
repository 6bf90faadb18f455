"""The state of an encounter, which is stored after every step."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from rules.limits import Count, Name


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """What the GM picks for an encounter. Each game names the ones it uses."""

    order: Literal["sides", "fixed", "free"] = "sides"
    duration: Annotated[int, Meta(ge=1, le=20)] = 1
    revival: bool = True
    dice: Literal["rolled", "entered"] = "rolled"
    enemy_hp: Literal["exact", "band", "none"] = "band"
    die: Literal[8, 12] = 8


class Tag(Struct, omit_defaults=True):
    """With no `turns` it stays. A `fresh` one came in the middle of its bearer's turn, which does not count."""

    turns: int | None = None
    fresh: bool = False


class Combatant(Struct, kw_only=True, omit_defaults=True):
    """Each game adds its own fields. `sheet` is a key into the scene's sheets."""

    id: str
    name: str
    side: str
    sheet: str
    # Joined from a GM's sheet and not from a player's book, so its numbers are the GM's secret.
    npc: bool = False
    hidden: bool = False
    # It was in view before it was hidden, so the players know its name.
    was_seen: bool = False
    # Cannot act, so nobody waits on it.
    down: bool = False
    # Has left the encounter. It stays in the state so that the log can still name it.
    left: bool = False
    # In the middle of a turn, whose steps make up one post.
    acting: bool = False
    # Takes no turns, like a door.
    thing: bool = False
    # Its post is next, outside a fight.
    called: bool = False
    tags: dict[str, Tag] = {}
    # The combatant whose trigger brought it in, or BY_THE_GM.
    summoner: str = ""
    # What the GM has added to its maximum HP, which it keeps when a trigger changes its form.
    extra_hp: int = 0
    # Its earlier posts still bear these, and are searched for by them.
    earlier_names: tuple[str, ...] = ()


C = TypeVar("C", bound=Combatant)


BY_THE_GM = "gm"


def ids_of(some: Iterable[Combatant]) -> tuple[str, ...]:
    """For an action's targets. There is mostly one or none, where a loop is quickest."""
    ids: tuple[str, ...] = ()
    for one in some:
        ids += (one.id,)
    return ids


class Objective(Struct, omit_defaults=True):
    text: str
    done: bool = False
    failed: bool = False


class Clock(Struct, omit_defaults=True):
    """It moves by `per_round` as each round ends. As it fills, its `objective` is settled as `when_full`."""

    size: int
    value: int = 0
    secret: bool = False
    per_round: int = 0
    objective: str = ""
    when_full: Literal["done", "failed"] = "done"


Moment = Literal["hp", "falls", "turn", "round", "clock", "start"]


class When(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What sets a trigger off. Each `type` reads only its own fields.

    `hp` reads `who` and `percent`; `falls`, `who`; `clock`, `name`; `round`, `number` or else `every`. `turn` reads
    `who`, and with `every` fires after each of its turns. `start` is as a fight starts, or its enemy enters one.
    """

    type: Moment = "round"
    who: Name = ""
    percent: Count = 50
    number: Count | None = None
    every: Count | None = None
    name: Name = ""

    @property
    def repeats(self) -> bool:
        return bool(self.every) and (self.type == "turn" or (self.type == "round" and not self.number))

    @property
    def is_about_someone(self) -> bool:
        return self.type in ("hp", "falls", "turn")


class Trigger(Struct, omit_defaults=True):
    """Some of the GM's steps, waiting for their moment. They are kept as plain data, since each game has its own."""

    id: str
    when: When
    steps: tuple[dict[str, Any], ...]
    name: str = ""
    shown: bool = False
    # The enemy that "me" means, and a digest of the entry on its sheet, if it came straight from there.
    owner: str = ""
    origin: str = ""
    # The turn that it waits for cannot be the one in progress.
    skips: bool = False


class State(Struct, Generic[C], omit_defaults=True):
    """`combatants` stand in turn order."""

    settings: Settings
    combatants: dict[str, C] = {}
    fighting: bool = False
    round: int = 0
    # The sides in the order they act, and the side or the combatant that is up.
    sides: list[str] = []
    up: str = ""
    # Those who have had their turn in this round.
    done: list[str] = []
    objectives: list[Objective] = []
    # By name.
    clocks: dict[str, Clock] = {}
    # In the order that they were set.
    triggers: list[Trigger] = []

    def present(self) -> list[C]:
        return [one for one in self.combatants.values() if not one.left]


class Viewer(Struct, frozen=True):
    """Whoever is looking or acting. With neither field set, a spectator."""

    gm: bool = False
    controls: frozenset[str] = frozenset()

    def runs(self, one: Combatant) -> bool:
        return self.gm or one.id in self.controls

    def sees(self, one: Combatant) -> bool:
        return not one.hidden or self.runs(one)

    def knows(self, one: Combatant) -> bool:
        """Whether its affinities, unused commands and other numbers are open to this viewer."""
        return not one.npc or self.runs(one)

    def knows_hp(self, one: Combatant, settings: Settings) -> bool:
        return self.knows(one) or settings.enemy_hp == "exact"

    def name(self, one: Combatant) -> str:
        return one.name if self.sees(one) else UNSEEN

    def hears(self, audience: tuple[str, ...] | None) -> bool:
        return audience is None or self.gm or not self.controls.isdisjoint(audience)


UNSEEN = "Someone unseen"
GM = Viewer(gm=True)
SPECTATOR = Viewer()


class Scene(Struct, Generic[C]):
    """A state with the sheets that it refers to."""

    state: State[C]
    sheets: Mapping[str, Any]
    # What the game has worked out from those sheets so far, by their keys.
    kits: dict[str, Any] = {}
