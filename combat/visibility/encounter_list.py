"""A person's encounters, and which of them wait on them."""

from datetime import datetime
from typing import NamedTuple

from django.contrib.auth.models import User
from django.urls import reverse
from msgspec import Struct

from characters.library import kindred
from combat.ledger import read_ledger
from combat.models import Member
from combat.visibility.board import seen_seq, seen_waits
from rules.common.options import is_decided
from rules.common.state import Viewer
from rules.registry import game_of
from rules.storage import COMMON_STATE


class Holdup(Struct, frozen=True):
    """`id` is a combatant's, or empty where the GM's own answer is wanted."""

    id: str
    name: str
    since: datetime


class Listing(Struct):
    id: str
    title: str
    ruleset: str
    game: str
    gm: bool
    active: datetime
    yours: list[Holdup]
    others: list[Holdup]
    # A member who has no character here yet.
    unseated: bool

    def get_absolute_url(self) -> str:
        return reverse("encounter", args=[self.id])


class Row(NamedTuple):
    """The columns of an encounter that its listing needs."""

    id: str
    title: str
    ruleset: str
    seq: int
    edited: int
    ledger_text: str
    state: str
    archived: bool


def listings_for(user: User, archived: bool = False) -> list[Listing]:
    """Those that wait on the user come first, the longest wait at the top; then the rest, the liveliest first."""
    columns = (f"encounter__{name}" for name in Row._fields)
    rows = Member.objects.filter(user=user, encounter__archived=archived).values_list("gm", *columns)
    return sorted((listing_of(Row(*row), user.pk, gm) for gm, *row in rows), key=urgency)


def urgency(listing: Listing) -> tuple[int, float]:
    return (0, listing.yours[0].since.timestamp()) if listing.yours else (1, -listing.active.timestamp())


def listing_of(row: Row, user_id: int, gm: bool) -> Listing:
    ledger = read_ledger(row.ledger_text)
    viewer = Viewer(gm, ledger.controls(user_id))
    mine = {wait.id for wait in ledger.waiting_for(viewer)}
    seen = [] if row.archived else seen_waits(ledger, viewer)
    waits = [Holdup(wait.id, wait.name, ledger.moment_of(wait.since)) for wait in seen]
    yours = [wait for wait in waits if wait.id in mine]
    if gm and not row.archived:
        if is_decided(COMMON_STATE.decode(row.state)):
            yours = [Holdup("", "One side is left standing, so the fight can end", ledger.moment_of(row.seq))]
        if ledger.gm_wanted:
            yours.append(Holdup("", "Your answer to a roll", ledger.moment_of(ledger.gm_wanted)))
        if asked := ledger.undo_request:
            yours.append(Holdup("", f"{asked.by}'s request for an undo", ledger.moment_of(asked.since)))
    return Listing(
        id=row.id,
        title=row.title,
        ruleset=row.ruleset,
        game=game_of(row.ruleset).name,
        gm=gm,
        active=ledger.moment_of(max(seen_seq(row.seq, ledger, viewer), row.edited)),
        yours=sorted(yours, key=lambda wait: wait.since),
        others=[wait for wait in waits if wait.id not in mine],
        unseated=not (gm or row.archived or viewer.controls),
    )


def open_seats(user: User, ruleset: str) -> list[tuple[str, str]]:
    """The id and title of each encounter of a ruleset where the user has a seat as a player, and no character."""
    seats = Member.objects.filter(
        kindred("encounter__ruleset", ruleset), user=user, gm=False, encounter__archived=False
    )
    rows = seats.values_list("encounter_id", "encounter__title", "encounter__ledger_text")
    return [(id, title) for id, title, text in rows if user.pk not in read_ledger(text).players.values()]
