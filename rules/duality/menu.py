"""What a Duality System character can do now."""

from collections.abc import Iterator

from rules.duality.goal import WORLDS, spell_goal
from rules.duality.intents import Roll, Tip
from rules.duality.rolling import MOST_SITUATIONAL, goal_of, why_not_roll
from rules.duality.sheet import Sheet
from rules.duality.state import OpenRoll, Request, Spending, Traveller
from rules.duality.tipping import cheapest_success, needs_leave, why_not_tip
from rules.duality.wording import spell_spending, spell_terms
from rules.fields import Choice, Field
from rules.limits import NUMBER
from rules.table.lines import percent, plural
from rules.table.menu import Option
from rules.table.state import Viewer

PURPOSE = Field("purpose", "What for", "text", "", extra=True)
MARGIN = Field("margin", "Margin", "number", 0, help="Higher is harder, in either world.", low=-NUMBER, high=NUMBER)
AGAINST = Field("against", "Negative Tippers", "number", 0, low=0, high=NUMBER)
SITUATIONAL = Field(
    "situational",
    "Situational Tippers",
    "number",
    0,
    help="1 for an edge, 2 for a great one, 3 for something amazing.",
    low=0,
    high=MOST_SITUATIONAL,
)


def options(sheet: Sheet, one: Traveller, viewer: Viewer) -> Iterator[Option]:
    if one.roll:
        yield tip_option(one, one.roll, viewer)
        detail = f"The roll fails on {one.roll.die}, and nothing is spent." if not one.roll.unseen else ""
        reason = why_not_tip(one.roll)
        yield Option("Let it stand", Tip(actor=one.id), "Tip the die", detail=detail, reason=reason, rule="tippers")
    if one.asked:
        yield roll_option(sheet, one, one.asked, "The Keymaster asks", ())
        return
    fields = (MARGIN, AGAINST, SITUATIONAL, PURPOSE) if viewer.gm else (PURPOSE,)
    for focus in sheet.focus_list:
        yield roll_option(sheet, one, Request(focus.name), "Roll", fields)


def roll_option(sheet: Sheet, one: Traveller, request: Request, group: str, fields: tuple[Field, ...]) -> Option:
    goal = goal_of(sheet, one, request)
    odds = f"{percent(goal.chance(request.against))} to succeed"
    if request.situational:
        odds += f", {percent(goal.chance(request.against, request.situational))} with the situational Tippers"
    if request.see_first:
        odds += ", unless the Keymaster tips it"
    needs = f"In {WORLDS[one.world]} it must be {spell_goal(one.world, goal.mark)}."
    return Option(
        f"Roll {request.focus}",
        Roll(actor=one.id, focus=request.focus),
        group,
        fields,
        tag=f"d{goal.sides} {spell_goal(one.world, goal.mark)}",
        detail=" ".join(filter(None, (request.purpose and f"{request.purpose}:", needs, spell_terms(request)))),
        odds=odds,
        reason=why_not_roll(one),
        rule="rolls",
        weight="main" if one.asked else "plain",
    )


def tip_option(one: Traveller, roll: OpenRoll, viewer: Viewer) -> Option:
    intent, group = Tip(actor=one.id), "Tip the die"
    if reason := why_not_tip(roll):
        return Option("Spend Tippers", intent, group, reason=reason, rule="tippers")
    needed = roll.goal.shortfall(roll.die)
    label = f"Spend {needed} to succeed"
    if (spending := cheapest_success(one, roll)) is None:
        if roll.goal.met_by(roll.goal.tipped(roll.die, needed)):
            reason = f"{one.name} has too few Tippers, since only one Interest can help a roll."
        else:
            reason = f"No face of a d{roll.goal.sides} is {spell_goal(roll.goal.world, roll.goal.mark)}."
        return Option(label, intent, group, reason=reason, rule="tippers")
    detail = f"Tips the {roll.die} to {roll.goal.tipped(roll.die, needed)} with {spell_spending(spending)}."
    if roll.proposal:
        detail += f" This replaces your request for {roll.proposal.interest}, which the Keymaster has yet to answer."
    elif needs_leave(roll, spending) and not viewer.gm:
        detail += " Nothing is spent unless the Keymaster allows the Interest."
    return Option(label, intent, group, tuple(purse(one, roll, spending)), detail=detail, rule="tippers", weight="main")


def purse(one: Traveller, roll: OpenRoll, spending: Spending) -> Iterator[Field]:
    """A field for each kind of Tipper that there is to spend."""
    if given := roll.request.situational:
        yield Field(
            "situational", f"Situational Tippers (of {given})", "number", spending.situational, low=0, high=given
        )
    if usable := {name: left for name, left in one.interests.items() if left and name not in roll.refused}:
        leave = {name: "allowed" if name in roll.request.allowed else "if the Keymaster agrees" for name in usable}
        interests = (Choice(name, name, f"{plural(left, 'use')}, {leave[name]}") for name, left in usable.items())
        yield Field("interest", "Interest", "one", spending.interest, (Choice("", "None"), *interests))
        yield Field("uses", "Uses of it", "number", spending.uses or None, low=0, high=max(usable.values()))
    if one.rewards:
        yield Field("rewards", f"Rewards (of {one.rewards})", "number", spending.rewards, low=0, high=one.rewards)
