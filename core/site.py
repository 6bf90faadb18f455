"""What moderators set for the whole site. Each process keeps a copy, so that a page pays no query for it."""

import time
from typing import Any, Literal, NamedTuple

import msgspec
from django.conf import settings
from django.db import transaction
from msgspec.structs import asdict, replace

from core.models import StoredSite
from rules.common.state import Settings
from rules.names import fold
from rules.storage import dump

Signup = Literal["invited", "approved", "open"]

# A change grows this file by a byte, which every process on the machine sees at once.
STAMP = settings.DATA_DIR / "site.stamp"
# Other machines do not share the file, and read the settings again this often.
FRESH_SECONDS = 30


class Site(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str = "Turnpost"
    # A name in Django's storage.
    logo: str = ""
    accent: str = ""
    welcome: str = ""
    welcome_html: str = ""
    forum_url: str = ""
    signup: Signup = "invited"
    # Empty for the operator's choice. Read `default_ruleset`.
    ruleset: str = ""
    encounter: Settings = Settings()
    markup: str = "markdown"
    flavour: str = "plain"
    # A moderator has been through these settings.
    set_up: bool = False

    @property
    def default_ruleset(self) -> str:
        return self.ruleset or settings.DEFAULT_RULESET

    @property
    def logo_url(self) -> str:
        return f"/{self.logo}" if self.logo else ""

    @property
    def small_logo(self) -> str:
        """For the top of each page, where the whole logo would outweigh the page."""
        return self.logo.replace(".png", ".webp")


class Copy(NamedTuple):
    site: Site
    stamp: int
    expires: float


_copy = Copy(Site(), 0, 0.0)


def _stamp() -> int:
    try:
        return STAMP.stat().st_size
    except FileNotFoundError:
        return 0


def stored_site() -> Site:
    """Straight from the database, for a decision that must not rest on a copy."""
    text = StoredSite.objects.values_list("settings", flat=True).first()
    return msgspec.json.decode(text or "{}", type=Site)


def current_site() -> Site:
    global _copy
    stamp, now = _stamp(), time.monotonic()
    if stamp != _copy.stamp or now > _copy.expires:
        _copy = Copy(stored_site(), stamp, now + FRESH_SECONDS)
    return _copy.site


def usual_flavour() -> str:
    return current_site().flavour


def usual_markup() -> str:
    return current_site().markup


def last_known_site() -> Site:
    """For an error page, since the database may be what failed."""
    return _copy.site


def save_site(**changes: Any) -> Site:
    global _copy
    with transaction.atomic():
        row, _ = StoredSite.objects.select_for_update().get_or_create(pk=1)
        site = replace(msgspec.json.decode(row.settings, type=Site), **changes)
        row.settings = dump(site)
        row.save()
        transaction.on_commit(_grow_stamp)
    _copy = _copy._replace(expires=0.0)
    return site


def _grow_stamp() -> None:
    with STAMP.open("ab") as stamp:
        stamp.write(b".")


def with_default_settings(opening: Any) -> Any:
    """A request to open an encounter, with the site's choice for each setting that it leaves out."""
    if not isinstance(opening, dict):
        return opening
    key = next((key for key in opening if fold(key) == "settings"), "settings")
    given = {} if opening.get(key) is None else opening[key]
    return opening | {key: over(current_site().encounter, given)} if isinstance(given, dict) else opening


def over(usual: Settings, given: dict[str, Any]) -> dict[str, Any]:
    """The settings that are given, in any spelling, and the usual ones for the rest."""
    named = set(map(fold, given))
    return {name: value for name, value in asdict(usual).items() if fold(name) not in named} | given
