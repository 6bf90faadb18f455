"""Who is waited on from one person, in squads that can act alike, with a suggestion for each."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from combat.access import Seat
from combat.automation.access import tactics_at
from combat.automation.batches import Move, sort_targets
from combat.automation.moves import MOST_MOVES
from combat.automation.standing_orders import orders_by_combatant
from combat.workload import Workload
from rules.common.board import Card
from rules.common.state import Combatant
from rules.problems import Refusal
from rules.tactics import Aimed, Orders

MOST_SQUADS = 8


class Group(NamedTuple):
    """Combatants that can act alike, with the first one's card and the orders that they share."""

    members: list[Combatant]
    card: Card
    orders: Orders


class Squad(NamedTuple):
    members: list[Combatant]
    # The first one's. They differ in nothing on it but their pools.
    card: Card
    moves: list[Move]


def due_from(seat: Seat) -> list[str]:
    encounter = seat.encounter
    return [
        wait.id
        for wait in encounter.ledger.waiting_for(seat.viewer)
        if wait.round and wait.why == "turn" and not encounter.archived
    ]


def squads_of(seat: Seat) -> Iterator[Squad]:
    """As many as there is time for, counting what the caller does with each. The rest wait for the next batch."""
    seat.require_member()
    workload = Workload()
    encounter, scene = seat.encounter, seat.scene
    due = due_from(seat)
    orders = orders_by_combatant(encounter, due)
    cards = {id: encounter.game.fights.card(scene, scene.state.combatants[id], seat.viewer) for id in due}
    groups = alike(seat, cards, orders)
    if len(groups) > MOST_SQUADS:
        # Too many to answer each one's attacks: copies of one sheet take what is coming, and act together.
        sheets = {id: scene.state.combatants[id].sheet for id in due}
        copies = Counter(sheets.values())
        cards |= {id: replace(cards[id], incoming=()) for id in due if copies[sheets[id]] > 1}
        groups = alike(seat, cards, orders)
    for members, card, its_orders in groups:
        yield Squad(members, card, suggestion(seat, members[0], card, its_orders))
        # Reading holds up no writer, so it may take longer than playing.
        if workload.is_too_long(share=2):
            return


def alike(seat: Seat, cards: dict[str, Card], orders: Mapping[str, Orders]) -> list[Group]:
    groups: dict[Hashable, Group] = {}
    for id, card in cards.items():
        one, its_orders = seat.scene.state.combatants[id], tuple(orders.get(id, ()))
        # One in the middle of a turn has used up actions of its own.
        who = one.sheet, one.side, one.hidden, one.acting and id
        likeness = who, card.incoming, card.commands, card.conditions, its_orders
        groups.setdefault(likeness, Group([], card, its_orders)).members.append(one)
    return list(groups.values())


def suggestion(seat: Seat, one: Combatant, card: Card, orders: Orders) -> list[Move]:
    """By its standing orders if it has any. One that is hidden lies in wait unless it has."""
    tactics = tactics_at(seat.encounter)
    whoms = {order.whom for order in orders if isinstance(order, Aimed)}
    # A harmful condition may be what picked its target.
    spreads = whoms <= {"spread"} and one.npc and not any(chip.tone == "bad" for chip in card.conditions or ())
    if not (orders or one.hidden):
        orders = tactics.sensible_orders(seat.scene, one.id)
    scene = seat.scene
    try:
        if not card.incoming and (opening := tactics.opening(scene, one.id)):
            scene = tactics.foresee(scene, one.id, [opening], seat.viewer)
        intents = tactics.suggest(scene, one.id, orders, seat.viewer)[:MOST_MOVES]
    except Refusal:
        return []
    foes = (len(sort_targets(seat.scene, intent)[0]) for intent in intents)
    return [Move(intent, count > 1 or (count == 1 and spreads)) for intent, count in zip(intents, foes, strict=True)]
