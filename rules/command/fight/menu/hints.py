"""Odds in words, for an option and for each of its targets."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from rules.command.fight import conditions, cooldown
from rules.command.fight.distributions import AttackOdds, Spread
from rules.command.fight.odds import Outlook
from rules.command.fight.state import Member
from rules.common.lines import percent

RESULTS = {"guard": "Blocks", "cover": "Stops", "breach": "Adds"}


def join(parts: Sequence[str]) -> str:
    return " · ".join(filter(None, parts))


@lru_cache(maxsize=8192)
def attack_text(odds: AttackOdds, names: tuple[str, ...]) -> str:
    lands = [f"{name} {percent(chance)}" for name, chance in zip(names, odds.lands, strict=True)]
    return join([f"Damage {odds.damage.text}" if odds.damage else "", *lands])


@lru_cache(maxsize=8192)
def chance_text(spread: Spread, least: int, purpose: str) -> str:
    return f"{percent(spread.at_least(least))} to {purpose}"


def at_foe(outlook: Outlook, foe: Member) -> str:
    names = tuple(status.name for status in outlook.inflicts()) if outlook.move.plan.hinders else ()
    return attack_text(outlook.against(foe), names)


def for_friend(outlook: Outlook, friend: Member) -> str:
    arena, viewer, plan = outlook.arena, outlook.viewer, outlook.move.plan
    parts = []
    if plan.action == "cleanse":
        least = conditions.lowest_cleanse(arena, friend, viewer) if friend.conditions else None
        parts.append("Nothing to Cleanse" if least is None else chance_text(outlook.essential(), least, "Cleanse"))
    elif plan.action == "charge":
        least = cooldown.cheapest(arena, friend, viewer)
        parts.append("Nothing to Charge" if least is None else chance_text(outlook.essential(), least, "Charge"))
    if plan.healing and (not friend.down or arena.state.settings.revival):
        healing = outlook.result("healing", plan.healing.die, plan.healing.bonus, friend)
        verb = "Revives with" if friend.down else "Zombie: harms" if "zombie" in friend.conditions else "Heals"
        parts.append(f"{verb} {healing.text}")
    return join(parts)


def for_each(outlook: Outlook, targets: Sequence[Member], hint: Callable[[Outlook, Member], str]) -> list[str]:
    """Most targets have nothing about them that bears on a roll, and those share one hint."""
    arena, move = outlook.arena, outlook.move
    minds_affinities = move.element or move.plan.hinders
    ordinary, found = None, []
    for each in targets:
        fighter = arena.kit(each).fighter if minds_affinities else None
        defended = each.guard or each.shell or each.shield or (fighter and (fighter.weak or fighter.resist))
        if defended or each.conditions or each.cooling or each.down or each.styled:
            found.append(hint(outlook, each))
        else:
            ordinary = hint(outlook, each) if ordinary is None else ordinary
            found.append(ordinary)
    return found


def for_itself(outlook: Outlook) -> str:
    action = outlook.move.plan.action or ""
    return f"{RESULTS[action]} {outlook.essential().text}" if action in RESULTS and action in outlook.move.rolls else ""
