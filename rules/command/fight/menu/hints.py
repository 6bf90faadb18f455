"""Odds in words, for an option and for each of its targets."""

from collections.abc import Sequence
from functools import lru_cache

from rules.command.distributions import Spread
from rules.command.fight import conditions, cooldown
from rules.command.fight.distributions import AttackOdds
from rules.command.fight.odds import Forecast
from rules.command.fight.rolls import modifiers, sum_of
from rules.command.fight.state import Member
from rules.common.lines import percent

RESULTS = {"guard": "Blocks", "cover": "Stops", "breach": "Adds"}
NULLIFIED = {"immune": "Immune: it does nothing", "absorbs": "Absorbed: it heals them"}


def join(parts: Sequence[str]) -> str:
    return " · ".join(filter(None, parts))


@lru_cache(maxsize=8192)
def attack_text(odds: AttackOdds, names: tuple[str, ...]) -> str:
    lands = [f"{name} {percent(chance)}" for name, chance in zip(names, odds.lands, strict=True)]
    return join([f"Damage {odds.damage.text}" if odds.damage else "", *lands])


@lru_cache(maxsize=8192)
def chance_text(spread: Spread, least: int, purpose: str) -> str:
    return f"{percent(spread.at_least(least))} to {purpose}"


def at_foes(forecast: Forecast, foes: Sequence[Member]) -> list[str]:
    """Foes whose defence is the same share one hint."""
    names = tuple([status.name for status in forecast.inflicts])
    defences = list(map(forecast.defence_of, foes))
    texts = {
        defence: NULLIFIED.get(defence.nullified) or attack_text(forecast.against(defence), names)
        for defence in dict.fromkeys(defences)
    }
    return [texts[defence] for defence in defences]


def for_friends(forecast: Forecast, friends: Sequence[Member]) -> list[str]:
    behaviour = forecast.move.behaviour
    if behaviour.action not in ("cleanse", "charge"):
        return healing_hints(forecast, friends)
    texts = relief_hints(forecast, friends)
    return list(map(join, zip(texts, healing_hints(forecast, friends), strict=True))) if behaviour.healing else texts


def relief_hints(forecast: Forecast, friends: Sequence[Member]) -> list[str]:
    """The chance that a Cleanse or a Charge does something for each."""
    arena, viewer, action = forecast.arena, forecast.viewer, (forecast.move.behaviour.action or "").title()
    least_roll = conditions.lowest_cleanse if action == "Cleanse" else cooldown.cheapest
    needs, nothing = [least_roll(arena, each, viewer) for each in friends], f"Nothing to {action}"
    return [nothing if least is None else chance_text(forecast.essential(), least, action) for least in needs]


def healing_hints(forecast: Forecast, friends: Sequence[Member]) -> list[str]:
    arena, healing = forecast.arena, forecast.move.behaviour.healing
    if healing is None:
        return [""] * len(friends)
    amount = forecast.result("healing", healing.die, healing.bonus).text
    heals, revives = f"Heals {amount}", f"Revives with {amount}" if arena.state.settings.revival else ""

    def hint(friend: Member) -> str:
        if friend.down:
            return revives
        reversal = arena.healing_reversed_by(friend)
        if reversal:
            return f"{reversal.name}: harms {amount}"
        received = sum_of(modifiers(friend, "received", None)) if friend.conditions or friend.auras else 0
        return f"{heals}, then {received:+}" if received else heals

    return list(map(hint, friends))


def for_itself(forecast: Forecast) -> str:
    action = forecast.move.behaviour.action or ""
    return (
        f"{RESULTS[action]} {forecast.essential().text}" if action in RESULTS and action in forecast.move.rolls else ""
    )
