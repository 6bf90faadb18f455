"""The GM sets a number or a condition by hand."""

from typing import Any

from rules.common.events import Adjusted
from rules.common.fights import Fights
from rules.common.intents import Adjust
from rules.common.lines import spell_list
from rules.common.play import Play
from rules.common.state import Combatant, Scene
from rules.names import key
from rules.problems import Refusal


def adjust(fights: Fights[Any], play: Play[Any], intent: Adjust) -> None:
    targets = play.find_some(intent.targets)
    if not intent.reason.strip():
        raise Refusal("Give a reason, which goes in the log.", "reason")
    if bool(intent.pool) != (intent.value is not None):
        raise Refusal("Name both the pool and its new value.", "value")
    named = {"hp": intent.hp, "ip": intent.ip, "stamina": intent.stamina, intent.pool: intent.value}
    values = {pool: value for pool, value in named.items() if value is not None}
    if not values and not intent.condition:
        raise Refusal("Say what to change: a pool's new value, or a condition and its turns.")
    for one in targets:
        for pool, value in values.items():
            adjust_pool(fights, play, one, pool, value, intent.reason)
        if intent.condition:
            adjust_condition(fights, play, one, intent)


def adjust_pool(fights: Fights[Any], play: Play[Any], one: Combatant, name: str, value: int, reason: str) -> None:
    pools = fights.pools(Scene(play.state, play.sheets), one)
    pool = next((pool for pool in pools if key(pool.id) == key(name)), None)
    if pool is None:
        raise Refusal(f"{one.name} has no {name}, only {spell_list(pool.label for pool in pools)}.", "pool")
    if value < 0:
        raise Refusal(f"{pool.label} cannot be below 0.", name)
    if pool.maximum is not None and value > pool.maximum:
        raise Refusal(f"{one.name}'s {pool.label} is at most {pool.maximum}.", name)
    play.tell(Adjusted(subject=one.id, what=pool.label, value=value, reason=reason))
    fights.set_pool(play, one, pool.id, value)


def adjust_condition(fights: Fights[Any], play: Play[Any], one: Combatant, intent: Adjust) -> None:
    known = fights.conditions(Scene(play.state, play.sheets))
    alike = [each for each in known if key(intent.condition) in (key(each.value), key(each.label))]
    # A bonus and a penalty differ only in a sign, which a loose match ignores.
    condition = min(
        alike, key=lambda each: intent.condition.lower() not in (each.value, each.label.lower()), default=None
    )
    if condition is None:
        raise Refusal(f"This game has no condition “{intent.condition}”.", "condition")
    turns = play.state.settings.duration if intent.turns is None else intent.turns
    play.tell(Adjusted(subject=one.id, what=condition.label, value=turns, reason=intent.reason, kind="condition"))
    fights.set_condition(play, one, condition.value, turns)
