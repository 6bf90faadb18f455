"""A campaign's encounters and a character's, as far as a reader may know of them."""

from django.db.models import Max, Q, QuerySet
from msgspec import Struct

from accounts.notices.delivery import notify
from accounts.notices.kinds import Kind
from characters.library import Reader
from characters.models import Book
from combat.access import Seat
from combat.automation.models import StandingOrders
from combat.ledger import EVERYONE
from combat.log import Log
from combat.models import Encounter
from combat.services.members import encounters_run_by
from community.appearances import appearances
from community.models import Campaign, CampaignPart
from community.summaries import belongs, for_summaries
from rules.common.state import Viewer
from rules.limits import Name
from rules.problems import Refusal


class CampaignName(Struct, forbid_unknown_fields=True):
    """With an empty one, it goes by its first encounter's title."""

    name: Name


def campaign_of(encounter: Encounter) -> Campaign | None:
    return Campaign.objects.filter(parts__encounter=encounter).first()


def add_part(log: Log, earlier: Encounter, **_: object) -> None:
    """Hears `encounter_continued`."""
    encounter = log.encounter
    # Locked, or two GMs who continue it at once would each begin a campaign.
    list(Encounter.objects.select_for_update(no_key=True).filter(id=earlier.id).values("id"))
    if (campaign := campaign_of(earlier)) is None:
        campaign = Campaign.objects.create()
        campaign.parts.create(encounter=earlier, number=1)
    last = campaign.parts.aggregate(last=Max("number"))["last"]
    CampaignPart.objects.create(campaign=campaign, encounter=encounter, number=last + 1)

    orders = StandingOrders.objects.filter(encounter=earlier, combatant__in=list(log.scene.state.combatants))
    StandingOrders.objects.bulk_create(
        StandingOrders(encounter=encounter, combatant=each.combatant, orders=each.orders) for each in orders
    )
    others = encounter.members.exclude(user=log.seat.person).values_list("user", flat=True)
    text = f"{earlier.title} goes on in {encounter.title}. Your seat there is ready."
    notify(others, text, encounter.get_absolute_url(), kind=Kind.INVITATION)


def parts_of(user: Reader, encounter: Encounter, campaign: Campaign | None) -> QuerySet[Encounter]:
    """Oldest first. An encounter that was never continued is its own only part."""
    known = belongs(user) | Q(public=True) | (Q(entry__isnull=False) if user.is_authenticated else Q())
    parts = Encounter.objects.filter(Q(part__campaign=campaign) if campaign else Q(id=encounter.id))
    return for_summaries(parts.filter(known)).order_by("part__number", "id")


def latest_after(user: Reader, encounter: Encounter, parts: QuerySet[Encounter]) -> Encounter | None:
    """Where someone who comes from a thread that the story has left can read on."""
    if not encounter.ledger.continued:
        return None
    latest = parts.filter(belongs(user) | Q(public=True)).last()
    return latest if latest != encounter else None


def name_of(campaign: Campaign | None, parts: QuerySet[Encounter]) -> str:
    return campaign.name if campaign and campaign.name else parts.values_list("title", flat=True)[0]


def rename(seat: Seat, asked: CampaignName) -> None:
    seat.require_gm()
    if not Campaign.objects.filter(parts__encounter=seat.encounter).update(name=asked.name.strip()):
        raise Refusal("This encounter is not part of a campaign yet. Continue it in a new thread first.", "name")


def encounters_of(user: Reader, book: Book) -> list[Encounter]:
    """The liveliest first. Who is in an encounter is for those who may read it, and an unlisted one stays unlisted."""
    if not user.is_authenticated:
        return []
    runs = encounters_run_by(user)
    seen = [
        encounter
        for encounter, combatants in appearances(book, belongs(user) | Q(public=True, entry__isnull=False))
        if any(map(Viewer(encounter.id in runs, encounter.ledger.controls(user.pk)).sees, combatants))
    ]
    return sorted(seen, key=lambda encounter: -encounter.ledger.seqs.get(EVERYONE, 0))
