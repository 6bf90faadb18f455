"""The API for rulesets and house rules."""

from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any

from django.http import HttpResponse
from msgspec import UNSET, Struct, UnsetType, defstruct, structs
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current_user import caller
from characters.api import schemas
from characters.house_rules import files, versions
from characters.house_rules.models import HouseVersion
from characters.house_rules.preview import HousePreview, preview
from core.api import documented
from core.api.paging import PAGED, Listing, listing
from core.site import current_site
from rules.house import HouseRules, bases
from rules.parsing import parse
from rules.registry import edition_of, offered_games

# NewHouseRules as the schema describes it, with the game's own type for the changes.
CHANGES = {
    field.type for sheets in bases().values() for field in structs.fields(sheets.type) if field.name == "changes"
}
DESCRIBED = defstruct(
    "HouseRulesToPublish", [("changes", reduce(or_, CHANGES) | UnsetType, UNSET)], bases=(versions.NewHouseRules,)
)


class VersionRow(Struct):
    """`id` serves wherever a ruleset's does."""

    id: str
    name: str
    version: int
    base: str
    offered: bool
    created: datetime


class SeenVersion(VersionRow):
    """`differences` are from the edition `base`."""

    changes: dict[str, Any]
    differences: list[str]


class Offered(Struct, forbid_unknown_fields=True):
    offered: bool


def _row(version: HouseVersion) -> VersionRow:
    return VersionRow(
        version.id, version.name, version.number, edition_of(version.id), version.offered, version.created
    )


def _shape(version: HouseVersion) -> SeenVersion:
    rules = version.rules
    return SeenVersion(**structs.asdict(_row(version)), changes=rules.changes, differences=rules.differences())


@documented("GET", "List the rulesets that menus offer", response=Listing[schemas.Ruleset])
@documented("POST", "Publish house rules (moderators)", request=DESCRIBED, response=SeenVersion, status=201)
@api_view(["GET", "POST"])
def ruleset_list(request: Request) -> Response:
    if request.method == "POST":
        versions.require_rule_maker(request.user)
        asked = parse(request.data, versions.NewHouseRules)
        base, _, sheet = versions.read_new(asked)
        return Response(_shape(versions.publish(caller(request), base, sheet, default=asked.default)), status=201)
    default = current_site().default_ruleset
    rows = [schemas.Ruleset(one.id, one.name, one.family, one.id == default) for one in offered_games()]
    return Response(Listing(rows, None))


@documented("POST", "See what publishing house rules would do (moderators)", request=DESCRIBED, response=HousePreview)
@api_view(["POST"])
def check_rules(request: Request) -> Response:
    versions.require_rule_maker(request.user)
    base, _, sheet = versions.read_new(parse(request.data, versions.NewHouseRules))
    return Response(preview(base, sheet))


@documented("GET", "List every version of house rules", response=Listing[VersionRow], query=PAGED)
@documented("POST", "Import house rules (moderators)", request=HouseRules, response=SeenVersion, status=201)
@api_view(["GET", "POST"])
def version_list(request: Request) -> Response:
    if request.method == "POST":
        return Response(_shape(files.import_rules(caller(request), request.data)), status=201)
    return Response(listing(request, versions.published().defer("document"), _row))


@documented("GET", "Read a version of house rules", response=SeenVersion)
@documented("PATCH", "Offer a version in menus, or stop (moderators)", request=Offered, response=SeenVersion)
@api_view(["GET", "PATCH"])
def version_detail(request: Request, house_id: str) -> Response:
    version = versions.version_or_404(house_id)
    if request.method == "PATCH":
        versions.require_rule_maker(request.user)
        versions.set_offered(caller(request), version, offered=parse(request.data, Offered).offered)
    return Response(_shape(version))


@documented("GET", "Export a version of house rules", response=HouseRules)
@api_view(["GET"])
def export_rules(request: Request, house_id: str) -> HttpResponse:
    return files.as_download(versions.version_or_404(house_id))
