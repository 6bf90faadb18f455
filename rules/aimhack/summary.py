"""The short words for AIMhack's events."""

from rules.aimhack import events as e
from rules.aimhack.wording import NATURALS, purpose_of, total_and_sum
from rules.common.events import Event
from rules.common.summary import UNSAID, Gist
from rules.common.wording import Reader


def gist(event: Event, reader: Reader) -> Gist | None:
    match event:
        case e.Checked():
            return check_gist(event, reader)
        case e.Attacked():
            means = event.means if reader.viewer.sees(reader.cast[event.other]) else ""
            return Gist(", ".join(["hit" if event.hit else "miss", *natural(event)]), means or "attack", event.other)
        case e.Exerted():
            return UNSAID
        case e.Collapsed():
            return Gist("collapses", tone="bad")
        case e.Died():
            return Gist("dies", tone="bad")
    return None


def natural(event: e.Checked | e.Attacked) -> list[str]:
    return [f"natural {event.die}"] if event.die in NATURALS else []


def check_gist(event: e.Checked, reader: Reader) -> Gist:
    results = [str(total_and_sum(event)[0])] if reader.knows(event.subject) else []
    if event.success is not None:
        results.append("success" if event.success else "failure")
    return Gist(
        ", ".join(results + natural(event)),
        event.spell or f"{event.skill}{purpose_of(event)}",
        event.subject,
        "plain" if event.success is None else "good" if event.success else "bad",
    )
