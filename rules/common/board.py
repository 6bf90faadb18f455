"""The board as one viewer sees it. These are hashable, so a drawing can be cached by what it shows."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from rules.common.state import Combatant, Settings, Viewer

BANDS = ((0.0, "Down"), (0.25, "Critical"), (0.5, "Bloodied"), (0.999999, "Hurt"), (1.0, "Unhurt"))


class Pool(Struct, frozen=True, omit_defaults=True):
    """With no `value` the viewer gets only `band`. `fill` and `threatened` are percentages of a bar."""

    id: str
    label: str
    value: int | None = None
    maximum: int | None = None
    # A word in place of the number, or beside it for a stance.
    band: str = ""
    fill: int | None = None
    threatened: int = 0


class Chip(Struct, frozen=True, omit_defaults=True):
    id: str
    label: str
    turns: int | None = None
    tone: Literal["plain", "good", "bad", "style"] = "plain"
    rule: str = ""


class Ability(Struct, frozen=True):
    name: str
    ready: bool


class Incoming(Struct, frozen=True, omit_defaults=True):
    """Something that waits for this combatant's answer."""

    id: str
    text: str
    amount: int | None = None
    dodge_chance: float | None = None


class Card(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """A field is None where the game lacks the idea. `marks` are chips other than conditions, such as Guard."""

    pools: tuple[Pool, ...] = ()
    conditions: tuple[Chip, ...] | None = None
    commands: tuple[Ability, ...] | None = None
    incoming: tuple[Incoming, ...] | None = None
    marks: tuple[Chip, ...] = ()
    # Short lines of standing facts, such as the stat dice or the known affinities.
    facts: tuple[str, ...] = ()
    # A word for the style sheet, such as the world that the character is in.
    look: str = ""


class Place(Struct, frozen=True, cache_hash=True):
    """A combatant's place on the board."""

    id: str
    name: str
    side: str
    npc: bool
    hidden: bool
    down: bool
    waited_on: bool
    card: Card
    thing: bool = False
    # Each with the turns that it has left. They are among the card's marks too.
    tags: tuple[tuple[str, int | None], ...] = ()


class SeenClock(Struct, frozen=True):
    """`note` says what moves it and what hangs on it."""

    name: str
    value: int
    size: int
    secret: bool
    note: str


class Board(Struct, frozen=True):
    fighting: bool
    round: int
    settings: Settings
    places: tuple[Place, ...]
    objectives: tuple[tuple[str, bool], ...]
    # The objectives that can no longer be met.
    failed: tuple[str, ...] = ()
    clocks: tuple[SeenClock, ...] = ()
    # What the players see coming, in words.
    warnings: tuple[str, ...] = ()

    @property
    def waiting_on(self) -> list[Place]:
        return [place for place in self.places if place.waited_on]


def hp_pool(
    one: Combatant, hp: int, maximum: int, settings: Settings, viewer: Viewer, incoming: int = 0
) -> tuple[Pool, ...]:
    """HP as exactly as this viewer may know it: the number, a band, or not at all. Some games act on at 0 HP."""
    if viewer.knows_hp(one, settings):
        fill = -(-100 * hp // maximum)
        return (Pool("hp", "HP", hp, maximum, fill=fill, threatened=min(fill, -(-100 * incoming // maximum))),)
    band = hp_band(one, hp, maximum, settings)
    return (band,) if band else ()


def hp_band(one: Combatant, hp: int, maximum: int, settings: Settings) -> Pool | None:
    """All that is shown to one who may not know the number."""
    return None if settings.enemy_hp == "none" else band_pool(hp, maximum, one.down)


@lru_cache(maxsize=1024)
def band_pool(hp: int, maximum: int, down: bool) -> Pool:
    top, band = next((top, band) for top, band in BANDS if hp <= top * maximum)
    if not hp and not down:
        band = "Dying"
    return Pool("hp", "HP", band=band, fill=75 if band == "Hurt" else round(top * 100))
