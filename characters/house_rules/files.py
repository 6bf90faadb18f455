"""House rules as a file, to take to another site."""

from typing import Any

import msgspec
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from characters.house_rules import versions
from characters.house_rules.models import HouseVersion
from rules.formats import FORMAT
from rules.house import HouseRules
from rules.parsing import parse, refusal_for
from rules.problems import Refusal

WHAT_TO_SEND = "Use the file that Download gives you on the other site's House rules page."


def as_download(version: HouseVersion) -> HttpResponse:
    name = f"{slugify(version.name) or 'house-rules'}-{version.number}.json"
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return HttpResponse(msgspec.json.format(version.document) + "\n", content_type="application/json", headers=headers)


def decode(text: str) -> Any:
    try:
        return msgspec.json.decode(text.removeprefix("\ufeff"))
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"That file cannot be read. {refusal_for(error)} {WHAT_TO_SEND}", "file") from None


def read_rules(data: object) -> HouseRules:
    """What comes from elsewhere passes the same checks as what is published here."""
    if not isinstance(data, dict) or data.get("turnpost") != "house rules":
        raise Refusal(f"That file does not hold house rules. {WHAT_TO_SEND}", "file")
    rules: HouseRules = parse(data, HouseRules)
    if rules.format > FORMAT:
        raise Refusal("These house rules are from a newer Turnpost. Ask this site's operator to upgrade.", "file")
    versions.checked(rules.base, rules.sheet(), rules.version)
    return rules


@transaction.atomic
def import_rules(moderator: User, data: object) -> HouseVersion:
    """It keeps its id and its number. An older version than the site's newest is listed, and not offered."""
    versions.require_rule_maker(moderator)
    version = versions.keep(moderator, read_rules(data))
    if not versions.versions_named(version.name).filter(number__gt=version.number).exists():
        return versions.offer(version)
    version.published = True
    version.save(update_fields=["published"])
    return version
