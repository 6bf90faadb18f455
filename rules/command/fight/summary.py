"""The short words for what happens in a fight."""

from rules.command.fight import events as e
from rules.command.fight.card import label_of
from rules.command.fight.rolls import total_of
from rules.command.fight.wording import whose
from rules.common.events import Event
from rules.common.summary import UNSAID, Gist
from rules.common.wording import Reader
from rules.names import capitalised

BRACED = {
    "guard": "blocks {}",
    "recoil": "Recoil {}",
    "shell": "Shell {}",
    "shield": "shield {}",
    "breach": "next attack +{}",
}
UNAFFECTED = {"fallen": "not healed", "nothing_to_cleanse": "nothing to Cleanse"}


def gist(event: Event, reader: Reader) -> Gist | None:
    return action_gist(event, reader) or condition_gist(event, reader) or recovery_gist(event, reader)


def action_gist(event: Event, reader: Reader) -> Gist | None:
    match event:
        case e.Acted():
            return Gist(action=event.name, by=event.subject)
        case e.Aimed():
            damage = [f"{total_of(event.terms)} {event.element.title() or 'damage'}"] if event.terms else []
            return Gist(", ".join(damage + [rider.status.name for rider in event.riders]), event.name, event.other)
        case e.Improvised():
            return Gist(action=event.name, by=event.other)
        case e.Nullified():
            return Gist(f"{event.affinity} ({event.element.title()})", event.name, event.other, "style")
        case e.Answered():
            attack = whose(event, reader, event.name)
            if event.success:
                return Gist(f"{'avoids' if event.action == 'dodge' else 'beats'} {attack}", tone="good")
            return Gist(f"fails against {attack}", tone="bad")
        case e.Checked():
            check = f"{event.stat.upper()} check{f' ({event.purpose})' if event.purpose else ''}"
            result = f"{event.total}, {'success' if event.success else 'failure'}"
            return Gist(result, check, event.subject, "good" if event.success else "bad")
        case e.Covered():
            text = f"takes {event.name} for {reader.name(event.other)}, stops {total_of(event.terms)}"
            return Gist(text, tone="good")
        case e.Braced():
            return Gist(BRACED[event.what].format(event.kept or total_of(event.terms)), tone="good")
        case e.Worn() | e.Stripped() | e.HeldBack() | e.Unscathed():
            return UNSAID
        case e.RuleFired():
            return Gist(event.name, tone="style")
        case e.ResourceChanged() if reader.knows(event.subject):
            return Gist(f"{event.resource or 'resource'} now {event.label or event.value}")
    return None


def condition_gist(event: Event, reader: Reader) -> Gist | None:
    if not isinstance(event, e.Gained | e.Withstood | e.Ended):
        return None
    label = label_of(event.status, reader.knows(event.subject))
    if isinstance(event, e.Gained):
        return Gist(label, tone="good" if event.status.good else "bad")
    if isinstance(event, e.Withstood):
        return Gist(f"{label} stays" if event.cleansing else f"no {label}")
    return Gist(f"{label} ends", apart=not event.cause)


def recovery_gist(event: Event, reader: Reader) -> Gist | None:
    match event:
        case e.CooldownRolled():
            return Gist(apart=True)
        case e.Readied() if event.name:
            command = "a command" if event.secret and not reader.knows(event.subject) else event.name
            return Gist(f"{command} is ready", tone="good")
        case e.Readied():
            return Gist("no command comes back")
        case e.Cooled():
            return Gist(f"{event.name} is on cooldown")
        case e.Drained() if event.paid:
            return Gist(f"pays {event.amount} HP", tone="harm")
        case e.Drained():
            return Gist(f"−{event.amount} HP", capitalised(event.cause), tone="harm")
        case e.Fell():
            return Gist("knocked out", tone="harm")
        case e.Revived():
            return Gist("back in action", tone="heal")
        case e.PhoenixRose():
            return UNSAID
        case e.Unaffected() if event.why in UNAFFECTED:
            return Gist(UNAFFECTED[event.why])
    return None
