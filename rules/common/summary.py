"""The short words for the events that every game shares. `rules.summary` joins them into one line for each action."""

from msgspec import Struct

from rules.common import events as e
from rules.common.lines import Tone
from rules.common.notation import spell_purpose
from rules.common.wording import Reader


class Gist(Struct, frozen=True):
    """What one event adds to a short line. It says nothing that the event's full line keeps from the same reader.

    `result` is what became of the event's subject. With no `action`, it goes to the action that is being told.
    """

    result: str = ""
    action: str = ""
    # The id of the combatant whose action it is.
    by: str = ""
    tone: Tone = "plain"
    # It is not the doing of the action that was being told.
    apart: bool = False


# For an event that is left to the full lines.
UNSAID = Gist()


def common_gist(event: e.Event, reader: Reader) -> Gist | None:
    match event:
        case e.Harmed() if event.amount:
            return Gist(f"−{event.amount} HP", event.cause, event.other, "harm")
        case e.Harmed():
            return Gist("no damage", event.cause, event.other)
        case e.Healed() if event.gained is None or not reader.knows_hp(event.subject):
            return Gist(f"up to +{event.amount} HP", event.cause, event.other, "heal")
        case e.Healed():
            is_full = event.amount and not event.gained
            return Gist("HP already full" if is_full else f"+{event.gained} HP", event.cause, event.other, "heal")
        case e.Rolled():
            total = sum(term.value for term in event.terms)
            return Gist(str(total), f"{event.notation}{spell_purpose(event.label)}", event.subject)
        case e.TurnEnded():
            return UNSAID
    return None
