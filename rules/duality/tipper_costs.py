"""What a character can spend on a roll, and the ways in which that would make it succeed."""

from collections.abc import Iterator

from rules.common.lines import plural
from rules.duality.state import OpenRoll, Spending, Traveller
from rules.problems import Problem


def overspent(one: Traveller, roll: OpenRoll, spending: Spending) -> Iterator[Problem]:
    if spending.situational > (given := roll.request.situational):
        yield Problem("error", "situational", f"This roll has {plural(given, 'situational Tipper')}.", "tippers")
    if spending.rewards > one.rewards:
        yield Problem("error", "rewards", f"{one.name} has {plural(one.rewards, 'reward')} banked.", "tippers")
    if spending.uses > (left := one.interests.get(spending.interest, 0)):
        yield Problem("error", "uses", f"{spending.interest} has {plural(left, 'use')} left.", "interests")


def needs_leave(roll: OpenRoll, spending: Spending) -> bool:
    return bool(spending.interest) and spending.interest not in roll.request.allowed


def just_enough(one: Traveller, roll: OpenRoll, interest: str, most_uses: int | None = None) -> Spending:
    """Situational Tippers go first, being free; then the Interest's uses; rewards make up the rest."""
    needed = roll.goal.shortfall(roll.die)
    situational = min(needed, roll.request.situational)
    uses = min(needed - situational, one.interests.get(interest, 0), needed if most_uses is None else most_uses)
    return Spending(situational, interest if uses else "", uses, needed - situational - uses)


def ways_to_succeed(one: Traveller, roll: OpenRoll) -> list[Spending]:
    """Those with an allowed Interest come first, then that with none, and last those with an Interest to ask for."""
    if not roll.goal.possible:
        return []
    usable = [name for name in one.interests if name not in roll.refused]
    ways = dict.fromkeys(just_enough(one, roll, name) for name in ("", *usable))
    affordable = (way for way in ways if not any(overspent(one, roll, way)))
    return sorted(affordable, key=lambda way: (needs_leave(roll, way), way.rewards))
