"""The short words for the Duality System's events."""

from rules.common.events import Event
from rules.common.summary import UNSAID, Gist
from rules.common.wording import Reader
from rules.duality import events as e
from rules.duality.wording import aside


def gist(event: Event, reader: Reader) -> Gist | None:
    match event:
        case e.Cast():
            return Gist(f"rolls {event.die}", f"{event.focus}{aside(event.purpose)}", event.subject)
        case e.Hindered() if event.against:
            return Gist(f"the Keymaster tips it to {event.die}")
        case e.Hindered():
            return UNSAID
        case e.FellShort():
            return Gist(f"{event.shortfall} short" if reader.knows(event.subject) else "short")
        case e.Tipped():
            return Gist(f"tips the die to {event.die}")
        case e.Closed():
            return Gist("success", tone="good") if event.success else Gist("failure", tone="bad")
    return None
