"""Publishing house rules, and finding them again. Any process loads a version the first time that it meets its id."""

from functools import lru_cache
from typing import Any

from django.contrib.auth.models import AnonymousUser, User
from django.db import transaction
from django.db.models import Max, QuerySet
from django.http import Http404
from msgspec import Struct

from accounts.roles import moderators, require_moderator
from characters.house_rules.models import HouseVersion
from core.site import save_site, stored_site
from core.storage_budget import spend
from rules.house import HouseRules, HouseSheets, sheets_for
from rules.limits import Name
from rules.names import name_key
from rules.parsing import parse
from rules.problems import Refusal
from rules.registry import edition_of, find_game, is_house
from rules.storage import dump
from rules.system import Game

# Menus offer the newest so many. Any other version still works by its id.
MOST_OFFERED = 20


class NewHouseRules(Struct, forbid_unknown_fields=True):
    """`base` is an edition, or a version of house rules whose changes are kept. `default` makes it the site's."""

    base: Name
    name: Name
    changes: dict[str, Any] = {}
    default: bool = False


def require_rule_maker(user: User | AnonymousUser) -> None:
    require_moderator(user, "make and change house rules")


@lru_cache(maxsize=64)
def load_game(id: str) -> Game:
    """A miss raises, and so is never remembered: another worker may publish that id a moment later."""
    version = HouseVersion.objects.filter(id=id).first() if id.isprintable() else None
    if version is None:
        raise KeyError(id)
    rules = version.rules
    return sheets_for(rules.base).game_for(rules.sheet(), version.id, rules.title)


def published() -> QuerySet[HouseVersion]:
    return HouseVersion.objects.filter(published=True).order_by("-created", "id")


def offered_ids() -> list[str]:
    return list(published().filter(offered=True).values_list("id", flat=True)[:MOST_OFFERED])


def version_or_404(id: str) -> HouseVersion:
    if version := HouseVersion.objects.filter(id=id.lower()).first():
        return version
    raise Http404


def versions_named(name: str) -> QuerySet[HouseVersion]:
    return published().filter(name_key=name_key(name))


def read_new(asked: NewHouseRules) -> tuple[str, HouseSheets[Any], Any]:
    """The edition, its kind of sheet, and the sheet, which may have errors."""
    game = find_game(asked.base)
    base = edition_of(game.id) if game else asked.base
    sheets = sheets_for(base)
    sheet = sheets.read(asked.name, asked.changes)
    if game and is_house(game.id):
        sheet = sheets.on_top_of(sheet, version_or_404(game.id).rules.sheet())
    return base, sheets, sheet


def checked(base: str, sheet: Any, number: int) -> HouseRules:
    sheets = sheets_for(base)
    if errors := sheets.check(sheet).errors:
        raise Refusal(errors)
    name, changes = " ".join(sheet.name.split()), sheets.changes_of(sheet)
    # Read back before it is stored: a version is never deleted, and one that did not load would break every menu.
    rules: HouseRules = parse(
        {"turnpost": "house rules", "base": base, "name": name, "version": number, "changes": changes}, HouseRules
    )
    rules.sheet()
    return rules


@transaction.atomic
def publish(moderator: User, base: str, sheet: Any, *, default: bool = False) -> HouseVersion:
    require_rule_maker(moderator)
    # Locked, so that two who publish under one name at once get two numbers.
    list(moderators().select_for_update().order_by("pk"))
    latest = versions_named(sheet.name).aggregate(number=Max("number", default=0))["number"]
    return offer(keep(moderator, checked(base, sheet, latest + 1)), default=default)


def keep(user: User, rules: HouseRules) -> HouseVersion:
    """Store it unpublished, unless the site has it already."""
    spend(user.pk, len(document := dump(rules)))
    fields = {"name": rules.name, "name_key": name_key(rules.name), "number": rules.version, "document": document}
    return HouseVersion.objects.get_or_create(
        id=rules.id, defaults=fields | {"author": user, "published": False, "offered": False}
    )[0]


@transaction.atomic
def offer(version: HouseVersion, *, default: bool = False) -> HouseVersion:
    """It takes the place of the other versions of its name: in menus, and as the site's default."""
    others = versions_named(version.name).exclude(id=version.id)
    if default or others.filter(id=stored_site().ruleset).exists():
        save_site(ruleset=version.id)
    others.update(offered=False)
    version.published = version.offered = True
    version.save(update_fields=["published", "offered"])
    return version


def set_offered(moderator: User, version: HouseVersion, *, offered: bool) -> None:
    """Encounters and books that use it carry on either way."""
    require_rule_maker(moderator)
    if offered:
        offer(version)
    elif version.id == stored_site().default_ruleset:
        raise Refusal("These are the site's default rules. Choose other rules in the site's settings first.", "offered")
    else:
        version.offered = False
        version.save(update_fields=["offered"])
