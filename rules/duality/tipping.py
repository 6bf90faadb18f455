"""The player's Tippers, and the Keymaster's word on an Interest."""

from collections.abc import Iterator

from rules.duality import events as e
from rules.duality.intents import Allow, Refuse, Tip
from rules.duality.rolling import close, report
from rules.duality.state import OpenRoll, Spending, Traveller
from rules.naming import named
from rules.problems import Problem, Refusal
from rules.table.lines import plural
from rules.table.play import Play


def why_not_tip(roll: OpenRoll) -> str:
    return "The Keymaster tips first, and has yet to see this die." if roll.unseen else ""


def overspent(one: Traveller, roll: OpenRoll, spending: Spending) -> Iterator[Problem]:
    if spending.situational > (given := roll.request.situational):
        yield Problem("error", "situational", f"This roll has {plural(given, 'situational Tipper')}.", "tippers")
    if spending.rewards > one.rewards:
        yield Problem("error", "rewards", f"{one.name} has {plural(one.rewards, 'reward')} banked.", "tippers")
    if spending.uses > (left := one.interests.get(spending.interest, 0)):
        yield Problem("error", "uses", f"{spending.interest} has {plural(left, 'use')} left.", "interests")


def spending_of(one: Traveller, intent: Tip) -> Spending:
    if not intent.interest:
        if intent.uses:
            raise Refusal("Name the Interest whose uses you spend.", "interest", "interests")
        return Spending(intent.situational, rewards=intent.rewards)
    interest = named(intent.interest, one.interests)
    if interest is None:
        raise Refusal(f"{one.name} has no Interest “{intent.interest}”. Name one only.", "interest", "interests")
    if intent.uses == 0:
        raise Refusal(f"Say how many uses of {interest} you spend, or choose no Interest.", "uses", "interests")
    return Spending(intent.situational, interest, intent.uses or 1, intent.rewards)


def tip(play: Play[Traveller], intent: Tip) -> None:
    one = play.find(intent.actor, "actor")
    if (roll := one.roll) is None:
        raise Refusal(f"{one.name} has no open roll to tip.", "actor", "tippers")
    if reason := why_not_tip(roll):
        raise Refusal(reason, "actor", "tippers")
    spending = spending_of(one, intent)
    if spending.interest in roll.refused and not play.by.gm:
        raise Refusal(f"The Keymaster has refused {spending.interest} for this roll.", "interest", "interests")
    if problems := list(overspent(one, roll, spending)):
        raise Refusal(problems)
    if needs_leave(roll, spending) and not play.by.gm:
        roll.proposal = spending
        play.tell(e.Proposed(subject=one.id, interest=spending.interest, uses=spending.uses))
        report(play, one, roll)
    else:
        spend(play, one, roll, spending)


def needs_leave(roll: OpenRoll, spending: Spending) -> bool:
    return bool(spending.interest) and spending.interest not in roll.request.allowed


def spend(play: Play[Traveller], one: Traveller, roll: OpenRoll, spending: Spending) -> None:
    one.rewards -= spending.rewards
    if spending.interest:
        one.interests[spending.interest] -= spending.uses
    if spending.total:
        before, roll.die = roll.die, roll.goal.tipped(roll.die, spending.total)
        play.tell(e.Tipped(subject=one.id, spending=spending, before=before, die=roll.die))
    close(play, one, roll)


def judge(play: Play[Traveller], intent: Allow | Refuse) -> None:
    """Allowing carries out the tip that the player proposed, which saves them a post."""
    allowed = isinstance(intent, Allow)
    for one in play.find_some(intent.targets):
        if not (roll := one.roll) or not (spending := roll.proposal):
            raise Refusal(f"{one.name} has not asked to use an Interest.", "targets", "interests")
        if allowed and (problems := list(overspent(one, roll, spending))):
            raise Refusal(problems)
        roll.proposal = None
        play.tell(e.Judged(subject=one.id, interest=spending.interest, allowed=allowed))
        if allowed:
            spend(play, one, roll, spending)
        else:
            roll.refused.append(spending.interest)
            report(play, one, roll)


def cheapest_success(one: Traveller, roll: OpenRoll) -> Spending | None:
    """Situational Tippers go first, being free; then an allowed Interest; then rewards; last an Interest to ask for."""
    needed = roll.goal.shortfall(roll.die)
    if not roll.goal.met_by(roll.goal.tipped(roll.die, needed)):
        return None
    situational = min(needed, roll.request.situational)
    needed -= situational
    usable = sorted((name for name in one.interests if name not in roll.refused), key=lambda name: -one.interests[name])
    plans = [(name, min(one.interests[name], needed)) for name in usable if name in roll.request.allowed]
    plans += [("", 0), *((name, needed - one.rewards) for name in usable)]
    spendings = (Spending(situational, name if uses else "", uses, needed - uses) for name, uses in plans)
    return next((each for each in spendings if not any(overspent(one, roll, each))), None)
