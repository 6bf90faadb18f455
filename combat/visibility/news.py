"""What has changed for a combatant since its last turn."""

from functools import lru_cache
from typing import Any

from combat.access import Seat
from combat.models import Encounter
from combat.scenes import scene_at
from rules.common.board import Card
from rules.common.lines import plural, spell_list
from rules.common.state import State, Viewer


def progress(state: State[Any], actor: str) -> tuple[int, bool]:
    return state.round, actor in state.done


@lru_cache(maxsize=2_000)
def card_at(
    encounter_id: str, ruleset: str, seq: int, actor: str, viewer: Viewer
) -> tuple[Card | None, tuple[int, bool]]:
    """With its `progress` then. A step's state never changes, so this is never stale."""
    encounter = Encounter.from_db(None, ["id", "ruleset"], [encounter_id, ruleset])
    scene = scene_at(encounter, seq)
    one = scene.state.combatants.get(actor)
    return encounter.game.fights.card(scene, one, viewer) if one else None, progress(scene.state, actor)


def news_for(seat: Seat, actor: str, now: Card) -> str:
    encounter, state = seat.encounter, seat.scene.state
    seq = encounter.ledger.last_turns.get(actor)
    if seq is None or seq == encounter.seq or state.combatants[actor].acting:
        return ""
    then, reached = card_at(encounter.id, encounter.ruleset, seq, actor, seat.viewer)
    # A fight that has yet to get that far is a new one, or that turn has been undone.
    if then is None or (state.fighting and progress(state, actor) < reached):
        return ""
    return spell_list(changes(then, now))


def changes(then: Card, now: Card) -> list[str]:
    pools = {pool.id: pool.value for pool in then.pools}
    had, has = ([chip.label for chip in card.conditions or ()] for card in (then, now))
    cooling = {command.name for command in then.commands or () if not command.ready}
    known = {each.id for each in then.incoming or ()}
    incoming = sum(each.id not in known for each in now.incoming or ())
    return [
        *(
            f"{pool.label} went from {pools[pool.id]} to {pool.value}"
            for pool in now.pools
            if pools.get(pool.id, pool.value) != pool.value
        ),
        *(f"{label} began" for label in has if label not in had),
        *(f"{label} ended" for label in had if label not in has),
        *(f"{command.name} is ready" for command in now.commands or () if command.ready and command.name in cooling),
        *([f"{plural(incoming, 'threat')} came in"] if incoming else []),
    ]
