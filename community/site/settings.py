"""Changing the site's settings, for both the page and the API."""

import re
from collections.abc import Callable
from typing import Annotated, Any

from django.contrib.auth.models import AnonymousUser, User
from msgspec import UNSET, Meta, Struct, UnsetType, structs

from accounts.roles import require_moderator
from combat.prose import MarkupName, render_prose
from core.markup.flavours import Flavour
from core.site import Signup, Site, over, save_site, stored_site
from core.web_addresses import checked_address
from rules.coercion import pick
from rules.common.state import Settings
from rules.limits import Description, Name, Note
from rules.parsing import parse
from rules.problems import Refusal
from rules.registry import find_game

LONGEST_NAME = 60


class SiteChanges(Struct, forbid_unknown_fields=True):
    """A field that is left out stays as it is, and so does a setting that `encounter` leaves out."""

    name: Annotated[str, Meta(max_length=LONGEST_NAME)] | UnsetType = UNSET
    accent: Name | UnsetType = UNSET
    welcome: Description | UnsetType = UNSET
    forum_url: Note | UnsetType = UNSET
    signup: Signup | UnsetType = UNSET
    ruleset: Name | UnsetType = UNSET
    encounter: dict[str, Any] | UnsetType = UNSET
    markup: MarkupName | UnsetType = UNSET
    flavour: Annotated[str, Meta(extra_json_schema={"enum": Flavour.values})] | UnsetType = UNSET


def checked_name(name: str) -> str:
    if not name.strip():
        raise Refusal("Give the site a name.", "name")
    return " ".join(name.split())


def checked_accent(text: str) -> str:
    digits = text.strip().removeprefix("#").lower()
    if not re.fullmatch(r"(?:[0-9a-f]{3}){0,2}", digits):
        raise Refusal("Write the colour as six hex digits, such as #b03060, or leave it empty.", "accent")
    return digits and "#" + (digits if len(digits) == 6 else "".join(2 * each for each in digits))


def checked_ruleset(ruleset: str) -> str:
    if game := find_game(ruleset):
        return game.id
    raise Refusal(f"There is no ruleset “{ruleset[:40]}” on this site.", "ruleset")


CHECKS: dict[str, Callable[[str], str]] = {
    "name": checked_name,
    "accent": checked_accent,
    "forum_url": lambda typed: checked_address(typed, "forum_url", "https://forum.example.org"),
    "ruleset": checked_ruleset,
    "flavour": lambda flavour: pick(flavour, Flavour.values, "flavour"),
}


def require_site_moderator(user: User | AnonymousUser) -> None:
    require_moderator(user, "change the site's settings")


def change_site(moderator: User | AnonymousUser, changes: SiteChanges) -> Site:
    require_site_moderator(moderator)
    site = stored_site()
    given = {name: value for name, value in structs.asdict(changes).items() if value is not UNSET}
    fields = given | {name: check(given[name]) for name, check in CHECKS.items() if name in given}
    if "encounter" in given:
        fields["encounter"] = parse(over(site.encounter, given["encounter"]), Settings, "encounter")
    if given.keys() & {"welcome", "markup"}:
        prose = render_prose(given.get("welcome", site.welcome), given.get("markup", site.markup))
        fields |= {"welcome": prose.text, "welcome_html": prose.html}
    return save_site(**fields, set_up=True)
