"""An encounter's premise or story so far, and the address of its thread on the forum. The GMs keep both."""

from msgspec import UNSET, Struct, UnsetType

from accounts.drafts.merge import merge
from combat.access import Seat
from combat.log import open_log, refuse_if_archived
from combat.models import Encounter
from combat.prose import checked_prose, render_prose
from core.storage_budget import spend
from core.web_addresses import checked_address
from rules.limits import Description, Note
from rules.parsing import parse


class PremiseChanges(Struct, forbid_unknown_fields=True):
    """`premise` is Markdown, in which BBCode works too. A field that is left out stays as it is."""

    premise: Description | UnsetType = UNSET
    thread: Note | UnsetType = UNSET


class SeenPremise(Struct):
    premise: str
    html: str
    thread: str


def see_premise(encounter: Encounter) -> SeenPremise:
    premise, thread = Encounter.objects.filter(id=encounter.id).values_list("premise", "thread").get()
    return SeenPremise(premise, render_prose(premise, "markdown").html, thread)


def checked_thread(typed: str) -> str:
    return checked_address(typed, "thread", "https://forum.example.org/threads/42")


def change_premise(seat: Seat, changes: PremiseChanges, base: str | None = None) -> None:
    """`base` is the digest of the premise that the new one was written over. What another GM saved since is kept."""
    seat.require_gm()
    fields = {} if changes.thread is UNSET else {"thread": checked_thread(changes.thread)}
    with open_log(seat) as log:
        refuse_if_archived(log.encounter)
        row = Encounter.objects.filter(id=seat.encounter.id)
        if changes.premise is not UNSET:
            text = checked_prose(changes.premise, "markdown").text
            if base is not None:
                text = parse(merge(base, row.values_list("premise", flat=True).get(), text), Description, "premise")
            spend(seat.person.pk, len(text))
            fields["premise"] = text
        row.update(**fields)
