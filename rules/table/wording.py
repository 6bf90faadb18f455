"""The words for the events that every game shares."""

from collections.abc import Mapping

from msgspec import Struct

from rules.table import events as e
from rules.table.lines import Line, plural, spell_list, spell_sum
from rules.table.state import Combatant, Settings, Viewer

OBJECTIVE = {"open": "Objective", "done": "Objective met", "removed": "Objective dropped"}


class Reader(Struct):
    """A viewer, with the cast and the settings as they stood after the step being read."""

    viewer: Viewer
    cast: Mapping[str, Combatant]
    settings: Settings
    gm_title: str = "GM"

    def name(self, id: str) -> str:
        return self.viewer.name(self.cast[id]) if id in self.cast else f"The {self.gm_title}"

    def knows(self, id: str) -> bool:
        return self.viewer.knows(self.cast[id])

    def knows_hp(self, id: str) -> bool:
        return self.viewer.knows_hp(self.cast[id], self.settings)


def word_common(event: e.Event, reader: Reader) -> Line | None:
    name, gm = reader.name(event.subject), f"The {reader.gm_title}"
    match event:
        case e.Harmed():
            amount = f"{event.amount} damage" if event.amount else "no damage"
            text = f"{name} takes {amount}{cause_of(event, reader)}.{hp_left(event, reader)}"
            return Line(text, sum=spell_sum(event.terms, event.amount), tone="harm" if event.amount else "plain")
        case e.Healed():
            text = f"{name} recovers {event.amount} HP{cause_of(event, reader)}.{hp_left(event, reader)}"
            return Line(text, sum=spell_sum(event.terms, event.amount), tone="heal")
        case e.Rolled():
            total = sum(term.value for term in event.terms)
            purpose = f" for {event.label}" if event.label else ""
            return Line(f"{name} rolls {event.notation}{purpose}: {total}.", event.dice, spell_sum(event.terms, total))
        case e.Spoke() if event.to:
            return Line(f"Whispered to {spell_list(reader.name(id) for id in event.to)}.", tone="quiet")
        case e.Joined():
            return Line(f"{name} joins the {event.side}.")
        case e.Refitted():
            return Line(f"{name} brings in a newer sheet.")
        case e.Left():
            return Line(f"{name} leaves.")
        case e.Revealed():
            return Line(f"{name} appears.", tone="style")
        case e.Vanished():
            return Line(f"{event.name} slips out of sight.", tone="style")
        case e.ChangedSide():
            return Line(f"{name} goes over to the {event.side}.")
        case e.Rearranged():
            return Line(f"{gm} changes the turn order.", tone="quiet")
        case e.FightStarted():
            return Line("The fight begins", tone="round")
        case e.FightEnded():
            return Line("The fight is over", tone="round")
        case e.RoundBegan():
            return Line(f"Round {event.round}", tone="round")
        case e.TurnEnded():
            return Line(f"{name} ends the turn.", tone="quiet")
        case e.Adjusted():
            return Line(f"{gm} {adjustment(event, reader)}: {event.reason}")
        case e.ObjectiveSet():
            return Line(f"{OBJECTIVE[event.status]}: {event.text}", tone="style")
        case e.Configured():
            return Line(f"{gm} changes the settings.", tone="quiet")
        case e.Undone():
            whose = f"{name}'s" if event.subject in reader.cast else "the last"
            return Line(f"{gm} takes back {whose} step ({event.do.replace('_', ' ')}).", tone="quiet")
        case e.Told():
            return event.line
    return None


def cause_of(event: e.Harmed | e.Healed, reader: Reader) -> str:
    source = reader.name(event.other) if event.other and event.other != event.subject else ""
    cause = f"{source}'s {event.cause}" if source and event.cause else source or event.cause
    return f" from {cause}" if cause else ""


def hp_left(event: e.Harmed | e.Healed, reader: Reader) -> str:
    return f" Now at {event.hp} HP." if reader.knows_hp(event.subject) else ""


def adjustment(event: e.Adjusted, reader: Reader) -> str:
    name = reader.name(event.subject)
    if event.kind == "condition":
        return (
            f"gives {name} {event.what} for {plural(event.value, 'turn')}"
            if event.value
            else f"ends {name}'s {event.what}"
        )
    if reader.knows_hp(event.subject) if event.what == "HP" else reader.knows(event.subject):
        return f"sets {name}'s {event.what} to {event.value}"
    return f"adjusts {name}"
