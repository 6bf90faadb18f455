"""Moving an NPC to another sheet in the middle of play."""

from hashlib import blake2s
from typing import Any

from rules.common.fights import Fights
from rules.common.play import Play
from rules.common.state import Combatant


def key_from(key: str, change: str) -> str:
    """For a sheet that follows from another. It comes out the same each time, so the sheet is kept only once."""
    return blake2s(f"{key} {change}".encode(), digest_size=8).hexdigest()


def change_sheet(fights: Fights[Any], play: Play[Any], one: Combatant, key: str) -> None:
    earlier, one.sheet = play.sheets[one.sheet], key
    fights.refit(play, one, earlier)


def set_maximum(fights: Fights[Any], play: Play[Any], one: Combatant, pool: str, maximum: int) -> None:
    """It moves to a copy of its sheet that has that maximum."""
    sheet = fights.with_maximum(play.sheets[one.sheet], pool, maximum)
    if sheet == play.sheets[one.sheet]:
        return
    if pool == "hp":
        one.extra_hp += maximum - (fights.hp_of(play.scene, one).maximum or 0)
    key = play.file(key_from(one.sheet, f"{pool} {maximum}"), sheet, play.stems.get(one.sheet, one.sheet))
    change_sheet(fights, play, one, key)
