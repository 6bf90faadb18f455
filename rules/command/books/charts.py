"""What the dice will do for a command, before any style bonus, condition or affinity."""

from collections import Counter
from functools import cache, lru_cache
from itertools import product

from rules.command.commands import AnyProperty, Command
from rules.command.describing import effect_text
from rules.command.editions import Edition
from rules.command.fight.affinities import ORDINARY
from rules.command.fight.cooldown import COOLDOWN_DIE
from rules.command.fight.rolls import STATIC_CAP
from rules.command.fighter import Fighter
from rules.command.plan import Amount, Which, deals_damage, plan_of
from rules.command.pricing import cp, modes
from rules.command.terms import DIE_SIZES
from rules.forms import Bar, Chart


@cache
def faces(sides: int, die: Which) -> dict[int, float]:
    counts = Counter(map(max if die == "HR" else min, product(range(1, sides + 1), repeat=2)))
    return {face: counts[face] / sides**2 for face in sorted(counts)}


def results(amount: Amount, sides: int) -> dict[int, float]:
    return {face + min(amount.bonus, STATIC_CAP): chance for face, chance in faces(sides, amount.die).items()}


def chance_to_inflict(sides: int, die: Which) -> float:
    return sum(chance for face, chance in faces(sides, die).items() if face >= ORDINARY.inflict)


def die_for(command: Command, fighter: Fighter, provision: bool) -> int | None:
    """None until it has a real die to roll."""
    sides = fighter.provision_die if provision else command.stat and fighter.stats.die(command.stat)
    return sides if isinstance(sides, int) and sides in DIE_SIZES else None


def chart_of(command: Command, fighter: Fighter, edition: Edition, provision: bool) -> Chart | None:
    if not command.properties:
        return None
    return chart(modes(command), die_for(command, fighter, provision), None if provision else cp(command), edition)


@lru_cache(maxsize=512)
def chart(
    lists: tuple[tuple[AnyProperty, ...], ...], sides: int | None, cost: int | None, edition: Edition
) -> Chart | None:
    """The bars are those of its first amount, and the captions cover the rest."""
    title, bars, captions = "Odds", tuple[Bar, ...](), []
    for place, properties in enumerate(lists if sides else ()):
        assert sides
        plan, lead = plan_of(properties, edition), "Second list. " * bool(place)
        amounts = {"Damage": plan.damage, "Healing": plan.healing}
        if plan.action and not deals_damage(plan.action, edition):
            amounts[plan.action.title()] = Amount(plan.action_die)
        for label, amount in amounts.items():
            if amount:
                spread = results(amount, sides)
                mean = sum(value * chance for value, chance in spread.items())
                captions.append(f"{lead}{label}: {min(spread)} to {max(spread)}, and {mean:.1f} on average.")
                if not bars:
                    title, bars = f"{label} on a d{sides}", tuple(Bar(str(n), chance) for n, chance in spread.items())
        for each in plan.hinders:
            lands = chance_to_inflict(sides, each.die)
            captions.append(f"{lead}{effect_text(each.effect)} lands {lands:.0%} of the time.")
    if cost is not None:
        captions.append(comeback(cost))
    return Chart(title, bars, tuple(captions)) if captions else None


def comeback(cost: int) -> str:
    """The cooldown die is first rolled for it at the end of the turn after its use."""
    chance = (COOLDOWN_DIE - max(cost, 1) + 1) / COOLDOWN_DIE
    if chance <= 0:
        return "The cooldown die never brings it back."
    return f"The cooldown die brings it back {chance:.0%} of the time: {1 / chance:.1f} turns without it, on average."
