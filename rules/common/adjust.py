"""The GM sets a number, a condition, a tag or the cooldowns by hand."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rules.coercion import whole
from rules.common.board import Pool
from rules.common.events import Adjusted
from rules.common.fights import Fights
from rules.common.intents import Adjust
from rules.common.lines import spell_list
from rules.common.notation import PLAIN
from rules.common.play import Play
from rules.common.sheet_changes import set_maximum
from rules.common.state import Combatant
from rules.common.tags import set_tag
from rules.fields import Choice
from rules.limits import NUMBER
from rules.names import key
from rules.problems import Refusal


def read_adjustment(intent: Adjust) -> Adjust:
    """With `change` read into `by` or `value`, and its pool named. It is refused if it says too little or too much."""
    typed = "".join(intent.change.translate(PLAIN).split())
    if (intent.value is not None) + (intent.by is not None) + bool(typed) > 1:
        raise Refusal("Give either a new value or an amount to change it by, not both.", "by")
    if typed:
        number = whole(typed.removeprefix("="))
        if number is None or abs(number) > NUMBER:
            raise Refusal(f"“{intent.change}” is not a number. Write -5, +3, or a new value such as 12.", "change")
        intent = replace(intent, by=number) if typed[0] in "+-" else replace(intent, value=number)
    moves_pool = (intent.value, intent.by, intent.maximum) != (None, None, None)
    others = (intent.hp, intent.ip, intent.stamina, intent.cooldown) != (None,) * 4
    if not (moves_pool or others or intent.condition or intent.tag.strip()):
        if intent.pool:
            raise Refusal("Give the pool's new value, or an amount to change it by.", "value")
        raise Refusal("Say what to change: a pool's new value, a condition or a tag.")
    return replace(intent, change="", pool=(intent.pool or "hp") if moves_pool else "", reason=intent.reason.strip())


def new_values(intent: Adjust) -> dict[str, int]:
    named = (("hp", intent.hp), ("ip", intent.ip), ("stamina", intent.stamina), (intent.pool, intent.value))
    return {pool: value for pool, value in named if value is not None}


def adjust(fights: Fights[Any], play: Play[Any], intent: Adjust) -> None:
    targets, intent = play.find_some(intent.targets), read_adjustment(intent)
    for one in targets:
        if intent.maximum is not None:
            adjust_maximum(fights, play, one, intent.pool, intent.maximum, intent.reason)
        for pool, value in new_values(intent).items():
            set_pool(fights, play, one, pool, value, intent.reason)
        if intent.by is not None:
            move_pool(fights, play, one, intent.pool, intent.by, intent.reason)
        if intent.condition:
            adjust_condition(fights, play, one, intent)
        if intent.tag.strip():
            # Where there are no turns, nothing would count it down.
            turns = intent.turns if fights.has_turns or intent.turns == 0 else None
            set_tag(play, one, intent.tag, turns, intent.reason)
        if intent.cooldown is not None:
            fights.set_cooldowns(play, one, intent.cooldown, intent.reason)


def pool_named(fights: Fights[Any], play: Play[Any], one: Combatant, name: str) -> Pool:
    pools = fights.pools(play.scene, one)
    pool = next((pool for pool in pools if key(pool.id) == key(name)), None)
    if pool is None:
        raise Refusal(f"{one.name} has no {name}, only {spell_list(pool.label for pool in pools)}.", "pool")
    return pool


def set_pool(fights: Fights[Any], play: Play[Any], one: Combatant, name: str, value: int, reason: str) -> None:
    pool = pool_named(fights, play, one, name)
    if value < 0:
        raise Refusal(f"{pool.label} cannot be below 0.", name)
    if pool.maximum is not None and value > pool.maximum:
        advice = " Raise its maximum first." if one.npc and pool.id in fights.maximums else ""
        raise Refusal(f"{one.name}'s {pool.label} is at most {pool.maximum}.{advice}", name)
    play.tell(Adjusted(subject=one.id, what=pool.label, value=value, was=pool.value, reason=reason))
    fights.set_pool(play, one, pool.id, value)


def move_pool(fights: Fights[Any], play: Play[Any], one: Combatant, name: str, by: int, reason: str) -> None:
    pool = pool_named(fights, play, one, name)
    value = min(max((pool.value or 0) + by, 0), NUMBER if pool.maximum is None else pool.maximum)
    play.tell(Adjusted(subject=one.id, what=pool.label, value=value, was=pool.value, by=by, reason=reason))
    fights.set_pool(play, one, pool.id, value)


def adjust_maximum(fights: Fights[Any], play: Play[Any], one: Combatant, name: str, maximum: int, reason: str) -> None:
    pool = pool_named(fights, play, one, name)
    if not one.npc:
        raise Refusal(f"{one.name}'s maximums come from an approved sheet. Only an NPC's can be changed.", "maximum")
    if pool.id not in fights.maximums:
        raise Refusal(f"{pool.label} has no maximum that can be changed.", "maximum")
    if maximum < (least := fights.maximums[pool.id]):
        raise Refusal(f"The maximum for {pool.label} is at least {least}.", "maximum")
    play.tell(Adjusted(subject=one.id, what=pool.label, value=maximum, was=pool.maximum, reason=reason, kind="maximum"))
    set_maximum(fights, play, one, pool.id, maximum)


def choice_named(typed: str, known: Sequence[Choice]) -> Choice | None:
    alike = [each for each in known if key(typed) in (key(each.value), key(each.label))]
    # A bonus and a penalty differ only in a sign, which a loose match ignores.
    return min(alike, key=lambda each: typed.lower() not in (each.value, each.label.lower()), default=None)


def no_such_condition(typed: str) -> str:
    return f"This game has no condition “{typed}”. For a name with no rules, give a tag."


def adjust_condition(fights: Fights[Any], play: Play[Any], one: Combatant, intent: Adjust) -> None:
    condition = choice_named(intent.condition, fights.conditions(play.scene))
    if condition is None:
        raise Refusal(no_such_condition(intent.condition), "condition")
    turns = play.state.settings.duration if intent.turns is None else intent.turns
    play.tell(Adjusted(subject=one.id, what=condition.label, value=turns, reason=intent.reason, kind="condition"))
    fights.set_condition(play, one, condition.value, turns)
