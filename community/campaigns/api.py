"""The API for a campaign and for a character's encounters. `POST /api/encounters/` continues one."""

from msgspec import Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from characters.library import visible_book
from combat.access import seat_at
from community.campaigns import parts
from community.summaries import EncounterSummary, summarise
from core.api import documented
from core.api.paging import PAGED, Listing, next_page
from core.paging import page_of
from rules.parsing import parse


class SeenCampaign(Struct):
    """The encounters that the caller may know of, oldest first."""

    name: str
    results: list[EncounterSummary]
    next: str | None


@documented("GET", "Read the campaign that an encounter is part of", response=SeenCampaign, query=PAGED)
@documented("PATCH", "Name the campaign (GMs)", request=parts.CampaignName, response=SeenCampaign)
@api_view(["GET", "PATCH"])
def campaign_detail(request: Request, encounter_id: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    if request.method == "PATCH":
        seat.require_gm()
        parts.rename(seat, parse(request.data, parts.CampaignName))
    campaign = parts.campaign_of(seat.encounter)
    known = parts.parts_of(request.user, seat.encounter, campaign)
    page = page_of(request, known)
    summaries = summarise(request.user, list(page))
    return Response(SeenCampaign(parts.name_of(campaign, known), summaries, next_page(request, page)))


@documented("GET", "List a character's encounters", response=Listing[EncounterSummary], query=PAGED)
@api_view(["GET"])
def character_encounter_list(request: Request, book_id: str) -> Response:
    page = page_of(request, parts.encounters_of(request.user, visible_book(request.user, book_id)))
    return Response(Listing(summarise(request.user, list(page)), next_page(request, page)))
