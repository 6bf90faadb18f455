"""A menu is worked out once for each state, since a page is read far more often than it changes."""

import msgspec

from rules.cache import SizedCache
from rules.command.fight.arena import Arena
from rules.command.fight.menu.options import options
from rules.command.fight.state import Member
from rules.common.menu import Option
from rules.common.state import Viewer


def weigh(menu: list[Option]) -> int:
    """Roughly, in bytes. In a crowd most of it is the choices of target."""
    return sum(500 + sum(200 + 100 * len(field.choices) for field in option.fields) for option in menu)


MENUS = SizedCache(megabytes=2, weigh=weigh)


def menu_of(arena: Arena, one: Member, viewer: Viewer) -> list[Option]:
    """The key is all that a menu reads, so it cannot go stale."""
    kits = tuple([arena.kit(each) for each in arena.state.combatants.values()])
    key = (arena.edition, msgspec.json.encode(arena.state), kits, one.id, viewer)
    menu: list[Option] | None = MENUS.get(key)
    if menu is None:
        MENUS.keep(key, menu := options(arena, one, viewer))
    return list(menu)
