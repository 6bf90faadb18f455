"""The words for the events that every game shares."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from rules.common import events as e
from rules.common.lines import Line, Term, plural, spell_list, spell_sum
from rules.common.notation import spell_purpose
from rules.common.state import Combatant, Settings, Viewer

OBJECTIVE = {"open": "Objective", "done": "Objective met", "failed": "Objective failed", "removed": "Objective dropped"}
ORDERS = {"sides": "Turns by sides", "fixed": "Turns in a fixed order", "free": "Turns in any order"}
ENEMY_HP = {"band": "Enemy HP in bands", "exact": "Enemy HP shown", "none": "Enemy HP hidden"}


class Reader(Struct):
    """A viewer, with the cast and the settings as they stood after the step being read."""

    viewer: Viewer
    cast: Mapping[str, Combatant]
    settings: Settings
    gm_title: str = "GM"

    def name(self, id: str) -> str:
        return self.viewer.name(self.cast[id]) if id in self.cast else f"The {self.gm_title}"

    def follow(self, events: Iterable[e.Event]) -> Iterator[tuple[e.Event, "Reader"]]:
        """Those that the viewer hears, each with a reader who uses the old name of whoever has yet to change form."""
        heard, reader = [], self
        for event in reversed(list(events)):
            if self.viewer.hears(event.audience):
                heard.append((event, reader))
                if isinstance(event, e.Transformed):
                    before = replace(self.cast[event.subject], name=event.was)
                    reader = replace(reader, cast={**reader.cast, event.subject: before})
        return reversed(heard)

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
            return word_healing(event, reader)
        case e.Rolled():
            total = sum(term.value for term in event.terms)
            purpose = spell_purpose(event.label)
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
        case e.Renamed():
            return Line(f"{event.was} is now called {name}, so that no number gives the hidden away.", tone="quiet")
        case e.ChangedSide():
            return Line(f"{name} goes over to the {event.side}.")
        case e.Rearranged():
            return Line(f"{gm} changes the turn order.", tone="quiet")
        case e.FightStarted():
            return Line("The fight begins", tone="round")
        case e.FightEnded():
            return Line(f"The fight is {event.result or 'over'}", tone="round")
        case e.RoundBegan():
            return Line(f"Round {event.round}", tone="round")
        case e.TurnEnded():
            return Line(f"{name} ends the turn.", tone="quiet")
        case e.Adjusted():
            return Line(with_reason(f"{gm} {adjustment(event, reader)}", event.reason))
        case e.ObjectiveSet():
            return Line(f"{OBJECTIVE[event.status]}: {event.text}", tone="style")
        case e.Configured():
            return Line(f"{gm} {change_of_settings(event)}.", tone="quiet")
        case e.Undone():
            whose = f"{name}'s" if event.subject in reader.cast else "a"
            what = f" ({event.do.replace('_', ' ')})" if event.do else ""
            why = ", to play the same dice at another target" if event.retargeted else ""
            return Line(f"{gm} {'puts' if event.redone else 'takes'} back {whose} step{what}{why}.", tone="quiet")
        case e.Told():
            return event.line
    return word_staging(event, name, gm) or word_trigger(event)


def with_reason(text: str, reason: str) -> str:
    return f"{text}: {reason}" if reason else f"{text}."


def word_staging(event: e.Event, name: str, gm: str) -> Line | None:
    match event:
        case e.Tagged() if event.turns == 0:
            return Line(with_reason(f"{name} loses the tag “{event.name}”", event.reason), tone="quiet")
        case e.Tagged():
            lasting = f" for {plural(event.turns, 'turn')}" if event.turns else ""
            return Line(with_reason(f"{name} gets the tag “{event.name}”{lasting}", event.reason), tone="style")
        case e.ClockMoved():
            return word_clock(event)
        case e.RoundSet():
            return Line(f"{gm} sets the fight to round {event.round}.")
        case e.Called():
            text = f"{name}'s post is no longer waited for." if event.withdrawn else f"{name}'s post is next."
            return Line(text, tone="quiet")
        case e.Announced():
            return Line(event.text, tone="style")
        case e.Transformed() if event.edit:
            return Line(f"{gm} changes {name}'s sheet.", tone="quiet")
        case e.Transformed():
            return Line(f"{name} changes form." if event.was == name else f"{event.was} becomes {name}.", tone="style")
    return None


def word_clock(event: e.ClockMoved) -> Line:
    clock = f"{'The secret clock' if event.audience == () else 'The clock'} “{event.name}”"
    if event.removed:
        return Line(f"{clock} is taken off the board.", tone="quiet")
    if event.filled:
        return Line(f"{clock} is full: {event.size} of {event.size}.", tone="style")
    verb = "stands at" if event.was in (None, event.value) else "moves to"
    return Line(f"{clock} {verb} {event.value} of {event.size}.", tone="style")


def word_trigger(event: e.Event) -> Line | None:
    match event:
        case e.TriggerSet():
            return Line(f"Trigger set. {event.text}", tone="quiet")
        case e.Foretold():
            return Line(f"Coming: {event.text}.", tone="bad")
        case e.TriggerFired() if event.audience is None:
            return Line(f"{event.name} comes now.", tone="bad")
        case e.TriggerFired():
            return Line(f"The trigger “{event.name}” fires.", tone="quiet")
        case e.TriggerDropped() if event.audience is None:
            return Line(f"{event.name} is no longer coming.", tone="good")
        case e.TriggerDropped():
            return Line(f"The trigger “{event.name}” is dropped: {event.why}.", tone="quiet")
        case e.StepLeftOut():
            return Line(f"Part of the trigger “{event.name}” was left out. {event.why}", tone="bad")
    return None


def word_healing(event: e.Healed, reader: Reader) -> Line:
    """How much of it was needed shows how much HP was missing, so only those who know the HP are told."""
    name, cause, left = reader.name(event.subject), cause_of(event, reader), hp_left(event, reader)
    if event.gained is None or not reader.knows_hp(event.subject):
        text = f"{name} recovers up to {event.amount} HP{cause}.{left}"
        return Line(text, sum=spell_sum(event.terms, event.amount), tone="heal")
    if event.amount and not event.gained:
        return Line(f"{name} is at full HP already, and gains nothing{cause}.", tone="quiet")
    terms = event.terms
    if spare := event.amount - event.gained:
        terms = (*(terms or (Term(event.amount),)), Term(-spare, "over full HP"))
    return Line(f"{name} recovers {event.gained} HP{cause}.{left}", sum=spell_sum(terms, event.gained), tone="heal")


def setting_words(settings: Settings) -> dict[str, str]:
    return {
        "order": ORDERS[settings.order],
        "duration": f"Conditions last {plural(settings.duration, 'turn')}",
        "revival": "Healing revives" if settings.revival else "No revival",
        "dice": "The site rolls" if settings.dice == "rolled" else "Anyone may enter dice",
        "enemy_hp": ENEMY_HP[settings.enemy_hp],
        "die": f"The die is a d{settings.die}",
    }


def change_of_settings(event: e.Configured) -> str:
    if event.before is None:
        return "changes the settings"
    before = setting_words(event.before)
    changes = [
        f"“{before[name]}” to “{words}”"
        for name, words in setting_words(event.settings).items()
        if words != before[name]
    ]
    return f"changes the settings: {spell_list(changes)}" if changes else "leaves the settings as they are"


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
    known = reader.knows_hp(event.subject) if event.what == "HP" else reader.knows(event.subject)
    if event.by is not None and (known or event.what == "HP"):
        moves = f"takes {-event.by} {event.what} from" if event.by < 0 else f"gives {event.by} {event.what} to"
        return f"{moves} {name}, who now has {event.value}" if known else f"{moves} {name}"
    if known:
        return f"sets {name}'s {'maximum ' * (event.kind == 'maximum')}{event.what} to {event.value}"
    return f"adjusts {name}"
