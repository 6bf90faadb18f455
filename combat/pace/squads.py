"""Who is waited on from one person, in squads that can act alike, with a suggestion for each."""

from collections.abc import Hashable
from typing import NamedTuple

from combat.access import Seat
from combat.pace.access import tactics_at
from combat.pace.batching import Move, sort_targets
from combat.pace.moves import MOST_MOVES
from combat.pace.standing_orders import orders_by_combatant
from rules.problems import Refusal
from rules.table.board import Card
from rules.table.state import Combatant
from rules.tactics import Aimed, Orders


class Squad(NamedTuple):
    members: list[Combatant]
    # The first one's. They differ in nothing on it but their pools.
    card: Card
    moves: list[Move]


def squads_of(seat: Seat) -> list[Squad]:
    seat.require_member()
    encounter, scene = seat.encounter, seat.scene
    tactics_at(encounter)
    due = [wait.id for wait in encounter.ledger.waiting_for(seat.viewer) if wait.round and not encounter.archived]
    orders = orders_by_combatant(encounter, due)
    squads: dict[Hashable, Squad] = {}
    for one in map(scene.state.combatants.__getitem__, due):
        card, own = encounter.game.fights.card(scene, one, seat.viewer), tuple(orders.get(one.id, ()))
        # One in the middle of a turn has used up actions of its own.
        likeness = (
            one.sheet,
            one.side,
            one.hidden,
            one.acting and one.id,
            card.incoming,
            card.commands,
            card.conditions,
            own,
        )
        if likeness not in squads:
            squads[likeness] = Squad([], card, suggestion(seat, one, card, own))
        squads[likeness].members.append(one)
    return list(squads.values())


def suggestion(seat: Seat, one: Combatant, card: Card, orders: Orders) -> list[Move]:
    """By its standing orders if it has any. One that is hidden lies in wait unless it has."""
    tactics = tactics_at(seat.encounter)
    whoms = {order.whom for order in orders if isinstance(order, Aimed)}
    # A harmful condition may be what picked its target.
    spreads = whoms <= {"spread"} and one.npc and not any(chip.tone == "bad" for chip in card.conditions or ())
    if not (orders or one.hidden):
        orders = tactics.sensible_orders(seat.scene, one.id)
    try:
        intents = tactics.suggest(seat.scene, one.id, orders, seat.viewer)[:MOST_MOVES]
    except Refusal:
        return []
    foes = (len(sort_targets(seat.scene, intent)[0]) for intent in intents)
    return [Move(intent, count > 1 or (count == 1 and spreads)) for intent, count in zip(intents, foes, strict=True)]
