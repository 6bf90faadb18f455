"""What a Duality System character can do now."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.common.lines import percent
from rules.common.menu import Option
from rules.common.state import Viewer
from rules.duality.goal import WORLDS, spell_goal
from rules.duality.intents import Roll, Tip
from rules.duality.rolls import MOST_SITUATIONAL, goal_of, why_not_roll
from rules.duality.sheet import Sheet
from rules.duality.state import OpenRoll, Request, Spending, Traveller
from rules.duality.tipper_costs import needs_leave, ways_to_succeed
from rules.duality.tippers import why_no_success, why_not_tip
from rules.duality.wording import spell_spending, spell_terms
from rules.fields import Choice, Field
from rules.limits import NUMBER

TIP = "Tip the die"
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
        tipping = tip_option(one, one.roll, viewer)
        yield tipping
        reason = why_not_tip(one.roll)
        yield Option(
            "Let it stand",
            Tip(actor=one.id),
            TIP,
            detail="" if reason else f"The roll fails on {one.roll.die}, and nothing is spent.",
            reason=reason,
            rule="tippers",
            weight="main" if tipping.reason and not reason else "plain",
        )
    if one.asked:
        # A roll answers the oldest request for its Focus.
        oldest: dict[str, Request] = {}
        for request in one.requests:
            oldest.setdefault(request.focus, request)
        yield from (roll_option(sheet, one, request, "The Keymaster asks", ()) for request in oldest.values())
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
        check=True,
    )


def tip_option(one: Traveller, roll: OpenRoll, viewer: Viewer) -> Option:
    """The player says only where the Tippers come from. The step counts them, and holds to the label's price."""
    intent = Tip(actor=one.id, to_succeed=True)
    if reason := why_not_tip(roll):
        return Option("Spend Tippers", intent, TIP, reason=reason, rule="tippers")
    needed = roll.goal.shortfall(roll.die)
    intent = replace(intent, price=needed)
    label = f"Spend {needed} to succeed"
    if not (ways := ways_to_succeed(one, roll)):
        several = ", since only one Interest can help a roll" if sum(map(bool, one.interests.values())) > 1 else ""
        reason = why_no_success(roll) or f"{one.name} has too few Tippers{several}."
        return Option(label, intent, TIP, reason=reason, rule="tippers")
    detail = f"Tips the {roll.die} to {roll.goal.tipped(roll.die, needed)}."
    if roll.proposal:
        detail += f" This replaces your request for {roll.proposal.interest}, which the Keymaster has yet to answer."
    fields = tuple(payment_fields(one, roll, ways, viewer))
    return Option(label, intent, TIP, fields, detail=detail, rule="tippers", weight="main")


def payment_fields(one: Traveller, roll: OpenRoll, ways: list[Spending], viewer: Viewer) -> Iterator[Field]:
    leave = "" if viewer.gm else "if the Keymaster agrees"
    offered = tuple(Choice(way.interest, spell_spending(way), leave if needs_leave(roll, way) else "") for way in ways)
    yield Field("interest", "Pay with", "one", ways[0].interest, offered)
    if any(way.uses > 1 and way.rewards < one.rewards for way in ways):
        help = "To keep some for later. Rewards make up the rest."
        yield Field("uses", "Most uses of the Interest to spend", "number", help=help, low=0, high=NUMBER, extra=True)
