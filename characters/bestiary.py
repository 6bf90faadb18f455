"""A GM's enemies: their own, those shared with the site, and those that ship with each game."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q
from django.utils.text import slugify

from characters import stored
from characters.models import Enemy
from rules.registry import game_of
from rules.storage import dump

# The most enemies of each kind that a menu offers. The bestiary's own page lists them all.
MENU_LENGTH = 100


@dataclass(frozen=True)
class Beast:
    """An enemy from any of the three sources. `source` is "own", "shared" or "shipped"."""

    id: str
    ruleset: str
    name: str
    source: str
    text: str
    portrait: str = ""

    @property
    def sheet(self) -> Any:
        return stored.load(game_of(self.ruleset).npcs, self.text)

    @property
    def summary(self) -> str:
        return stored.summarise(game_of(self.ruleset).npcs, self.text)


def beast_of(enemy: Enemy, user: User) -> Beast:
    source = "own" if enemy.owner_id == user.pk else "shared"
    return Beast(enemy.id, enemy.ruleset, enemy.name, source, enemy.sheet, enemy.portrait)


@cache
def shipped(ruleset: str) -> dict[str, Beast]:
    beasts = [
        Beast(f"{ruleset}~{slugify(sheet.name)}", ruleset, sheet.name, "shipped", dump(sheet))
        for sheet in game_of(ruleset).npcs.examples()
    ]
    return {beast.id: beast for beast in beasts}


def enemies_for(user: User, ruleset: str) -> list[Beast]:
    enemies = Enemy.objects.filter(ruleset=ruleset).order_by("-updated")
    own = enemies.filter(owner=user)[:MENU_LENGTH]
    shared = enemies.filter(shared=True).exclude(owner=user)[:MENU_LENGTH]
    return [*(beast_of(enemy, user) for enemy in (*own, *shared)), *shipped(ruleset).values()]


def find_enemy(user: User, ruleset: str, enemy_id: str) -> Beast | None:
    if beast := shipped(ruleset).get(enemy_id):
        return beast
    enemy = Enemy.objects.filter(Q(owner=user) | Q(shared=True), ruleset=ruleset, id=enemy_id).first()
    return beast_of(enemy, user) if enemy else None
