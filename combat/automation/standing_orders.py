"""Keeping a combatant's standing orders, and a person's away switch."""

from collections.abc import Iterable, Sequence

import msgspec
from django.contrib.auth.models import User

from accounts.models import profile_of
from combat.access import Seat
from combat.automation.access import eyes_of, tactics_at
from combat.automation.models import StandingOrders
from combat.log import refuse_if_archived
from combat.models import Encounter
from rules.common.menu import Option
from rules.problems import Refusal
from rules.storage import dump
from rules.tactics import MOST_ORDERS, Order


def orders_by_combatant(encounter: Encounter, combatants: Iterable[str]) -> dict[str, list[Order]]:
    read = tactics_at(encounter).read_order
    rows = StandingOrders.objects.filter(encounter=encounter, combatant__in=combatants)
    return {id: list(map(read, msgspec.json.decode(text))) for id, text in rows.values_list("combatant", "orders")}


def orders_of(encounter: Encounter, combatant: str) -> list[Order]:
    return orders_by_combatant(encounter, [combatant]).get(combatant, [])


def order_menu(seat: Seat, combatant: str) -> list[Option]:
    return tactics_at(seat.encounter).order_menu(seat.scene, combatant, eyes_of(seat.encounter.ledger, combatant))


def word_orders(seat: Seat, orders: Iterable[Order]) -> list[str]:
    return [f"{tactics_at(seat.encounter).word_order(seat.scene, order, seat.viewer)}." for order in orders]


def sensible_orders(seat: Seat, combatant: str) -> list[Order]:
    return list(tactics_at(seat.encounter).sensible_orders(seat.scene, combatant))


def set_orders(seat: Seat, combatant: str, orders: Sequence[Order]) -> None:
    """An order that stands already is not checked again, since whom it names may have left."""
    encounter = seat.encounter
    refuse_if_archived(encounter)
    if len(orders) > MOST_ORDERS:
        raise Refusal(f"A combatant has at most {MOST_ORDERS} standing orders.", "orders")
    tactics, eyes, standing = (
        tactics_at(encounter),
        eyes_of(encounter.ledger, combatant),
        orders_of(encounter, combatant),
    )
    checked = (each if each in standing else tactics.check_order(seat.scene, combatant, each, eyes) for each in orders)
    row = StandingOrders(encounter=encounter, combatant=combatant, orders=dump(list(dict.fromkeys(checked))))
    StandingOrders.objects.bulk_create(
        [row], update_conflicts=True, update_fields=["orders"], unique_fields=["encounter", "combatant"]
    )


def set_away(user: User, away: bool) -> None:
    profile = profile_of(user)
    profile.away = away
    profile.save()
