"""A person's encounters, and which of them wait on them."""

from datetime import datetime

import msgspec
from django.contrib.auth.models import User
from django.urls import reverse
from msgspec import Struct

from combat.ledger import moment, read_ledger
from combat.models import Member
from combat.seeing.table import seen_seq, seen_waits
from rules.registry import game_of
from rules.table.options import is_decided
from rules.table.state import Combatant, State, Viewer

# Only what all games share is read.
read_state = msgspec.json.Decoder(State[Combatant]).decode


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


def listings_for(user: User, archived: bool = False) -> list[Listing]:
    """Those that wait on the user come first, the longest wait at the top; then the rest, the liveliest first."""
    columns = (
        "encounter_id",
        "encounter__title",
        "encounter__ruleset",
        "encounter__seq",
        "encounter__edited",
        "encounter__ledger_text",
        "encounter__state",
    )
    listings = []
    rows = Member.objects.filter(user=user, encounter__archived=archived).values_list("gm", *columns)
    for gm, id, title, ruleset, seq, edited, text, state in rows:
        ledger = read_ledger(text)
        viewer = Viewer(gm, ledger.controls(user.pk))
        mine = {wait.id for wait in ledger.waiting_for(viewer)}
        waits = (
            [] if archived else [Holdup(wait.id, wait.name, moment(wait.since)) for wait in seen_waits(ledger, viewer)]
        )
        yours = [wait for wait in waits if wait.id in mine]
        if gm and not archived and is_decided(read_state(state)):
            yours = [Holdup("", "One side is left standing, so the fight can end", moment(seq))]
        if gm and not archived and ledger.gm_wanted:
            yours.append(Holdup("", "Your answer to a roll", moment(ledger.gm_wanted)))
        if gm and not archived and ledger.undo_wish:
            yours.append(Holdup("", f"{ledger.undo_wish.by}'s request for an undo", moment(ledger.undo_wish.since)))
        active = moment(max(seen_seq(seq, ledger, viewer), edited))
        others = [wait for wait in waits if wait.id not in mine]
        listings.append(
            Listing(
                id,
                title,
                ruleset,
                game_of(ruleset).name,
                gm,
                active,
                sorted(yours, key=lambda wait: wait.since),
                others,
                unseated=not (gm or archived or viewer.controls),
            )
        )
    return sorted(
        listings, key=lambda each: (0, each.yours[0].since.timestamp()) if each.yours else (1, -each.active.timestamp())
    )


def open_seats(user: User, ruleset: str) -> list[tuple[str, str]]:
    """The id and title of each encounter of a ruleset where the user has a seat as a player, and no character."""
    seats = Member.objects.filter(user=user, gm=False, encounter__archived=False, encounter__ruleset=ruleset)
    rows = seats.values_list("encounter_id", "encounter__title", "encounter__ledger_text")
    return [(id, title) for id, title, text in rows if user.pk not in read_ledger(text).players.values()]
