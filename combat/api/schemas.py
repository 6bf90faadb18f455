"""An encounter as the API gives it."""

from msgspec import UNSET, Struct, UnsetType

from combat.access import Seat
from combat.visibility.board import board_now, seen_seq
from rules.common.board import Incoming, Place, SeenClock
from rules.common.state import Settings


class SeenCombatant(Struct, kw_only=True):
    """A field is absent if it is secret or foreign to the game. `bands` has words for the pools that are secret."""

    id: str
    name: str
    side: str
    npc: bool
    hidden: bool
    down: bool
    portrait: str
    pools: dict[str, int]
    maximums: dict[str, int]
    bands: dict[str, str]
    conditions: dict[str, int | None] | UnsetType = UNSET
    cooldown: list[str] | UnsetType = UNSET
    ready: list[str] | UnsetType = UNSET
    incoming: tuple[Incoming, ...] | UnsetType = UNSET
    tags: dict[str, int | None]
    thing: bool
    marks: list[str]
    facts: tuple[str, ...]


class SeenEncounter(Struct, kw_only=True):
    """`invite` and `notes` are for GMs. `yours` are the combatants that the caller plays or stands in for."""

    id: str
    url: str
    title: str
    ruleset: str
    settings: Settings
    public: bool
    archived: bool
    gm: bool
    invite: str | UnsetType = UNSET
    notes: str | UnsetType = UNSET
    seq: int
    fighting: bool
    round: int
    waiting_on: list[str]
    yours: list[str]
    objectives: dict[str, bool]
    failed_objectives: tuple[str, ...]
    clocks: dict[str, SeenClock]
    warnings: tuple[str, ...]
    combatants: list[SeenCombatant]


def shape_combatant(place: Place, portrait: str) -> SeenCombatant:
    card = place.card
    return SeenCombatant(
        id=place.id,
        name=place.name,
        side=place.side,
        npc=place.npc,
        hidden=place.hidden,
        down=place.down,
        portrait=portrait,
        pools={pool.id: pool.value for pool in card.pools if pool.value is not None},
        maximums={pool.id: pool.maximum for pool in card.pools if pool.maximum is not None},
        bands={pool.id: pool.band for pool in card.pools if pool.band},
        conditions=UNSET if card.conditions is None else {chip.id: chip.turns for chip in card.conditions},
        cooldown=UNSET if card.commands is None else [each.name for each in card.commands if not each.ready],
        ready=UNSET if card.commands is None else [each.name for each in card.commands if each.ready],
        incoming=UNSET if card.incoming is None else card.incoming,
        tags=dict(place.tags),
        thing=place.thing,
        marks=[chip.label for chip in card.marks],
        facts=card.facts,
    )


def shape_encounter(seat: Seat) -> SeenEncounter:
    encounter = seat.encounter
    seen = board_now(seat)
    board = seen.board
    return SeenEncounter(
        id=encounter.id,
        url=encounter.get_absolute_url(),
        title=encounter.title,
        ruleset=encounter.ruleset,
        settings=board.settings,
        public=encounter.public,
        archived=encounter.archived,
        gm=seat.gm,
        invite=encounter.invite if seat.gm else UNSET,
        notes=encounter.notes if seat.gm else UNSET,
        seq=seen_seq(encounter.seq, encounter.ledger, seat.viewer),
        fighting=board.fighting,
        round=board.round,
        waiting_on=[place.id for place in board.waiting_on],
        yours=[place.id for place in board.places if place.id in seat.viewer.controls],
        objectives=dict(board.objectives),
        failed_objectives=board.failed,
        clocks={clock.name: clock for clock in board.clocks},
        warnings=board.warnings,
        combatants=[shape_combatant(place, seen.portraits.get(place.id, "")) for place in board.places],
    )
