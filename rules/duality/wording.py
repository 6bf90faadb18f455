"""The words for the Duality System's events. An NPC's Bases and Interests are the Keymaster's to know."""

from rules.common.events import Event
from rules.common.lines import Die, Line, plural, spell_list
from rules.common.wording import Reader
from rules.duality import events as e
from rules.duality.goal import WORLDS, spell_goal
from rules.duality.state import Request, Spending

PROSPECTS: dict[e.Obstacle, str] = {
    "": "may tip the die",
    "faces": "no face of the die can succeed",
    "tippers": "has too few Tippers to make that up",
}


def word(event: Event, reader: Reader) -> Line | None:
    name, known = reader.name(event.subject), reader.knows(event.subject)
    match event:
        case e.Asked():
            request = event.request
            text = f"The Keymaster asks {name} to roll {request.focus}{aside(request.purpose)}."
            return Line(f"{text} {spell_terms(request, known)}".strip(), tone="style", rule="rolls")
        case e.Withdrawn():
            return Line(f"The Keymaster no longer needs a roll{aside(event.focus)} from {name}.", tone="quiet")
        case e.Reopened():
            goal = f", needing {spell_goal(event.world, event.mark)}" if known else ""
            roll = f"{name}'s {event.request.focus} roll"
            text = f"The Keymaster sets the terms of {roll}, which fell on {event.die}{goal}."
            spent = spell_spending(event.refunded) if known else "what was spent"
            refund = f"{name} gets back {spent}." if event.refunded.total else ""
            return Line(" ".join(filter(None, (text, spell_terms(event.request, known), refund))), rule="rolls")
        case e.Cast():
            margin = f" at margin {event.margin}" if event.margin else ""
            goal = f", needing {spell_goal(event.world, event.mark)}" if known else ""
            text = f"{name} rolls {event.focus}{aside(event.purpose)} in {WORLDS[event.world]}{margin}{goal}"
            return Line(f"{text}: {event.die}.", (Die(event.sides, event.die),), rule="rolls")
        case e.Hindered() if event.against:
            text = f"The Keymaster tips {name}'s die by {event.against}, from {event.before} to {event.die}."
            return Line(text, tone="bad", rule="tippers")
        case e.Hindered():
            return Line(f"The Keymaster leaves {name}'s die as it is.", tone="quiet", rule="tippers")
        case e.FellShort() if known:
            text = f"{name} is {event.shortfall} short, and {PROSPECTS[event.obstacle]}."
            return Line(text, tone="quiet", rule="tippers")
        case e.FellShort():
            return Line(f"{name} is short.", tone="quiet", rule="tippers")
        case e.Proposed():
            uses = f"{plural(event.uses, 'use')} of {event.interest}" if known else "an Interest"
            return Line(f"{name} asks to spend {uses}.", rule="interests")
        case e.Judged():
            interest = event.interest if known else "Interest"
            verdict = "allows" if event.allowed else "refuses"
            return Line(f"The Keymaster {verdict} {name}'s {interest}.", rule="interests")
        case e.Tipped():
            means = f" with {spell_spending(event.spending)}" if known else ""
            return Line(f"{name} tips the die from {event.before} to {event.die}{means}.", rule="tippers")
        case e.Closed():
            result = "succeeds" if event.success else "fails"
            return Line(f"{name} {result} on {event.die}.", tone="good" if event.success else "bad", rule="rolls")
        case e.Travelled():
            return Line(f"{name} is now in {WORLDS[event.world]}.", tone="style", rule="worlds")
        case e.Rewarded():
            text = f"The Keymaster rewards {name} with {plural(event.tippers, 'Tipper')}."
            return Line(text, tone="good", rule="tippers")
    return None


def aside(purpose: str) -> str:
    return f" ({purpose})" if purpose else ""


def spell_terms(request: Request, known: bool = True) -> str:
    terms = (
        request.margin and f"Margin {request.margin}.",
        request.against and f"{plural(request.against, 'negative Tipper')}.",
        request.situational and f"{plural(request.situational, 'situational Tipper')}.",
        known and request.allowed and f"Allowed: {spell_list(request.allowed, 'or')}.",
        request.see_first and "The Keymaster will see the die first.",
    )
    return " ".join(str(term) for term in terms if term)


def spell_spending(spending: Spending) -> str:
    parts = (
        (spending.situational, plural(spending.situational, "situational Tipper")),
        (spending.uses, f"{plural(spending.uses, 'use')} of {spending.interest}"),
        (spending.rewards, plural(spending.rewards, "reward")),
    )
    return spell_list(text for amount, text in parts if amount)
