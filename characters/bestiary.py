"""A GM's enemies: their own, those shared with the site, and those that ship with each game."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import msgspec
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils.text import slugify

from accounts.roles import is_moderator
from characters import drafts, stored_sheets
from characters.library import kindred
from characters.models import Enemy
from core.site import current_site
from rules.common.state import Settings
from rules.limits import NAME_LENGTH
from rules.problems import Forbidden
from rules.registry import are_kindred, find_game, game_of, games
from rules.storage import dump
from rules.system import Game
from rules.triggers.builders import EnemyBuilder

# The most enemies of each kind that a menu offers. The bestiary's own page lists them all.
MENU_LENGTH = 100
SHELVES = {"own": "Yours", "shared": "Shared", "shipped": "Ready-made"}


@dataclass(frozen=True)
class Beast:
    """An enemy from any of the three sources. `source` is "own", "shared" or "shipped"."""

    id: str
    ruleset: str
    name: str
    source: str
    text: str
    portrait: str = ""
    shared: bool = False

    @property
    def title(self) -> str:
        return self.name

    @property
    def game(self) -> Game:
        return game_of(self.ruleset)

    @property
    def sheet(self) -> Any:
        return stored_sheets.load(self.game.npcs, self.text)

    @property
    def summary(self) -> str:
        return stored_sheets.summarise(self.game.npcs, self.text)

    def suited(self, terms: Settings) -> "Beast":
        """A copy that is fit for an encounter with these settings. The one in the bestiary stays as it is."""
        sheets, sheet = self.game.npcs, self.sheet
        return replace(self, text=dump(sheets.suited(sheet, terms))) if sheets.why_not_suited(sheet, terms) else self


def beast_of(enemy: Enemy, user: User) -> Beast:
    source = "own" if enemy.owner_id == user.pk else "shared"
    return Beast(
        enemy.id, enemy.ruleset, enemy.title, source, stored_sheets.text_of(enemy), enemy.portrait, enemy.shared
    )


@lru_cache(maxsize=32)
def shipped(ruleset: str) -> dict[str, Beast]:
    beasts = [
        Beast(f"{ruleset}~{slugify(sheet.name)}", ruleset, sheet.name, "shipped", dump(sheet))
        for sheet in game_of(ruleset).npcs.examples()
    ]
    return {beast.id: beast for beast in beasts}


def enemies_for(user: User, ruleset: str) -> list[Beast]:
    enemies = Enemy.objects.filter(kindred("ruleset", ruleset)).order_by("-updated")
    own = enemies.filter(owner=user)[:MENU_LENGTH]
    shared = enemies.filter(shared=True).exclude(owner=user)[:MENU_LENGTH]
    return [*(replace(beast_of(enemy, user), ruleset=ruleset) for enemy in (*own, *shared)), *shipped(ruleset).values()]


def sheets_for(user: User, ruleset: str) -> list[Any]:
    return [beast.sheet for beast in enemies_for(user, ruleset)]


def _find(user: User, enemy_id: str) -> Beast | None:
    ruleset = enemy_id.partition("~")[0]
    if find_game(ruleset):
        return shipped(ruleset).get(enemy_id)
    enemy = _in_view(user).filter(id=enemy_id).first()
    return beast_of(enemy, user) if enemy else None


def _in_view(user: User) -> QuerySet[Enemy]:
    return Enemy.objects.filter(Q(owner=user) | Q(shared=True))


def stored_enemy(user: User, enemy_id: str) -> Enemy:
    """The user's own, or a shared one."""
    if enemy := _in_view(user).filter(id=enemy_id).first():
        return enemy
    raise Http404


def find_enemy(user: User, ruleset: str, enemy_id: str) -> Beast | None:
    """One made for the edition, or under other house rules, is read under these."""
    beast = _find(user, enemy_id)
    return replace(beast, ruleset=ruleset) if beast and are_kindred(beast.ruleset, ruleset) else None


def visible_enemy(user: User, enemy_id: str) -> Beast:
    if beast := _find(user, enemy_id):
        return beast
    raise Http404


def own_enemy(user: User, enemy_id: str) -> Enemy:
    if enemy := Enemy.objects.filter(owner=user, id=enemy_id).first():
        enemy.sheets = EnemyBuilder(enemy.game, lambda: sheets_for(user, enemy.ruleset))
        return enemy
    visible_enemy(user, enemy_id)
    raise Forbidden("This enemy is not yours to change. Clone it, and change the copy.")


def _one_edition_each() -> list[str]:
    """Editions of a game ship the same enemies, so the site's default edition or the last speaks for the rest."""
    return list(
        {game.family: game.id for game in (*games().values(), game_of(current_site().default_ruleset))}.values()
    )


def shelf(user: User, source: str, ruleset: str, search: str = "") -> QuerySet[Enemy] | list[Beast]:
    """The enemies from one source. With no ruleset, those of every game."""
    if source == "shipped":
        beasts = [beast for one in ([ruleset] if ruleset else _one_edition_each()) for beast in shipped(one).values()]
        return [beast for beast in beasts if search.casefold() in beast.name.casefold()]
    enemies = Enemy.objects.filter(Q(shared=True) & ~Q(owner=user) if source == "shared" else Q(owner=user))
    if ruleset:
        enemies = enemies.filter(kindred("ruleset", ruleset))
    return enemies.filter(name__icontains=search[:NAME_LENGTH]).defer("earlier").order_by("-updated", "id")


def as_beasts(rows: Iterable[Enemy | Beast], user: User) -> list[Beast]:
    return [beast_of(row, user) if isinstance(row, Enemy) else row for row in rows]


def clone(user: User, beast: Beast) -> Enemy:
    sheet = beast.sheet
    if beast.source == "own":
        sheet = msgspec.structs.replace(sheet, name=f"{sheet.name[: NAME_LENGTH - 7]} (copy)")
    return drafts.create(Enemy, user, beast.game, sheet, portrait=beast.portrait)


def share(user: User, enemy_id: str, *, shared: bool) -> None:
    """A moderator may also take someone else's enemy off the site's shelf."""
    taken_down = (
        not shared and is_moderator(user) and Enemy.objects.filter(id=enemy_id, shared=True).update(shared=False)
    )
    if not taken_down:
        Enemy.objects.filter(id=own_enemy(user, enemy_id).id).update(shared=shared)
