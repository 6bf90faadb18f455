"""A menu is worked out once for each state, since a page is read far more often than it changes."""

import msgspec

from rules.cache import SizedCache
from rules.command.editions import Edition
from rules.command.fight.arena import Arena
from rules.command.fight.kit import Kit
from rules.command.fight.menu.options import options
from rules.command.fight.state import Member
from rules.common.menu import Option
from rules.common.state import State, Viewer

read_state = msgspec.json.Decoder(State[Member]).decode


def menu_of(arena: Arena, one: Member, viewer: Viewer) -> list[Option]:
    kits = tuple([arena.kit(each) for each in arena.state.combatants.values()])
    return list(cached_menu(arena.edition, msgspec.json.encode(arena.state), kits, one.id, viewer))


def weigh(menu: list[Option]) -> int:
    """Roughly, in bytes. In a crowd most of it is the choices of target."""
    return sum(500 + sum(200 + 100 * len(field.choices) for field in option.fields) for option in menu)


@SizedCache(megabytes=2, weigh=weigh)
def cached_menu(edition: Edition, stored: bytes, kits: tuple[Kit, ...], id: str, viewer: Viewer) -> list[Option]:
    """It reads nothing but its arguments, so it cannot go stale."""
    arena = Arena(edition, read_state(stored), {})
    cast = arena.state.combatants
    arena.kits = {each.sheet: kit for each, kit in zip(cast.values(), kits, strict=True)}
    return options(arena, cast[id], viewer)
