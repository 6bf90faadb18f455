"""The player's Tippers, and the Keymaster's word on an Interest."""

from rules.common.lines import plural
from rules.common.play import Play
from rules.duality import events as e
from rules.duality.goal import spell_goal
from rules.duality.intents import Allow, Refuse, Tip
from rules.duality.rolls import close, report
from rules.duality.state import OpenRoll, Spending, Traveller
from rules.duality.tipper_costs import just_enough, needs_leave, overspent
from rules.names import named
from rules.problems import Refusal


def why_not_tip(roll: OpenRoll) -> str:
    return "The Keymaster tips first, and has yet to see this die." if roll.unseen else ""


def spending_of(one: Traveller, roll: OpenRoll, intent: Tip) -> Spending:
    interest = named(intent.interest, one.interests) if intent.interest else ""
    if interest is None:
        raise Refusal(f"{one.name} has no Interest “{intent.interest}”. Name one only.", "interest", "interests")
    if intent.to_succeed:
        if intent.situational or intent.rewards:
            raise Refusal("Either say how many Tippers you spend, or spend just enough to succeed.", "to_succeed")
        if reason := why_no_success(roll):
            raise Refusal(reason, "to_succeed", "tippers")
        return just_enough(one, roll, interest, intent.uses)
    if not interest:
        if intent.uses:
            raise Refusal("Name the Interest whose uses you spend.", "interest", "interests")
        return Spending(intent.situational, rewards=intent.rewards)
    if intent.uses == 0:
        raise Refusal(f"Say how many uses of {interest} you spend, or choose no Interest.", "uses", "interests")
    return Spending(intent.situational, interest, intent.uses or 1, intent.rewards)


def why_no_success(roll: OpenRoll) -> str:
    goal = roll.goal
    return "" if goal.possible else f"No face of a d{goal.sides} is {spell_goal(goal.world, goal.mark)}."


def tip(play: Play[Traveller], intent: Tip) -> None:
    one = play.find(intent.actor, "actor")
    if (roll := one.roll) is None:
        raise Refusal(f"{one.name} has no open roll to tip.", "actor", "tippers")
    if reason := why_not_tip(roll):
        raise Refusal(reason, "actor", "tippers")
    spending = spending_of(one, roll, intent)
    if intent.price is not None and intent.price != (needed := roll.goal.shortfall(roll.die)):
        message = f"The roll has changed. It now takes {plural(needed, 'Tipper')} to succeed, not {intent.price}."
        raise Refusal(f"{message} Nothing was spent.", "price", "tippers")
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


def spend(play: Play[Traveller], one: Traveller, roll: OpenRoll, spending: Spending) -> None:
    if one.unasked:
        one.unasked.spent = spending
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
