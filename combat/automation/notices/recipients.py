"""The members of an encounter, as people to be told."""

from collections.abc import Collection

from combat.ledger import Ledger, Wait
from combat.models import Encounter
from rules.common.state import Viewer

Readers = dict[int, Viewer]
MOST_NAMES = 7


def readers_of(encounter: Encounter) -> Readers:
    """By user id."""
    members = encounter.members.filter(user__is_active=True).values_list("user", "gm")
    return {user: Viewer(gm, encounter.ledger.controls(user)) for user, gm in members}


def gms(readers: Readers) -> set[int]:
    return {user for user, viewer in readers.items() if viewer.gm}


def runners(readers: Readers, ledger: Ledger, combatants: Collection[str]) -> set[int]:
    """Their players and stand-ins, and the GMs for any that has no player."""
    found = {user for user, viewer in readers.items() if not viewer.controls.isdisjoint(combatants)}
    return found | gms(readers) if any(id not in ledger.players for id in combatants) else found


def mark_of(wait: Wait) -> str:
    """What tells one wait from the same combatant's next."""
    return f"{wait.id}/{wait.since}"
