"""A step in short: one line for each action, as in "Kindle → Orc: 10 Fire, Slow", with no dice and no sums.

An event for which its game has no short words keeps the text of its full line.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, field

from rules import engine
from rules.common import events as e
from rules.common.lines import Tone, spell_names
from rules.common.summary import common_gist
from rules.common.wording import Reader
from rules.system import Game

Routine = Literal["", "joined", "left", "adjusted"]
ROUTINE: dict[type[e.Event], Routine] = {
    e.Joined: "joined",
    e.Left: "left",
    e.Adjusted: "adjusted",
    e.Refitted: "adjusted",
    e.Tagged: "adjusted",
    e.RoundSet: "adjusted",
}


class ShortLine(Struct, frozen=True, omit_defaults=True):
    """`by` names whose action it is. A `routine` line is bookkeeping `about` someone, and may be folded away."""

    text: str
    by: str = ""
    tone: Tone = "plain"
    routine: Routine = ""
    about: str = ""


class Action(Struct):
    """A line that is being gathered. Its results go by name, so that two hidden combatants cannot be told apart."""

    name: str = ""
    by: str = ""
    tone: Tone = "plain"
    results: dict[str, list[str]] = field(default_factory=dict)

    def spell(self) -> ShortLine:
        if self.name and self.results.keys() <= {self.by}:
            own = ", ".join(self.results.get(self.by, ()))
            return ShortLine(f"{self.name}: {own}" if own else self.name, self.by, self.tone)
        alike: dict[str, list[str]] = {}
        for name, results in self.results.items():
            alike.setdefault(", ".join(results), []).append(name)
        text = "; ".join(f"{spell_names(names)}: {results}" for results, names in alike.items())
        return ShortLine(f"{self.name} → {text}" if self.name else text, self.by, self.tone)


def in_full(game: Game, event: e.Event, reader: Reader) -> list[ShortLine]:
    routine = ROUTINE.get(type(event), "")
    about = "" if not routine else reader.name(event.subject) if event.subject else "the round"
    return [ShortLine(line.text, "", line.tone, routine, about) for line in engine.word(game, (event,), reader)]


def summarise(game: Game, events: Iterable[e.Event], after: Reader) -> list[ShortLine]:
    lines: list[Action | ShortLine] = []
    actions: dict[tuple[str, str], Action] = {}
    told: Action | None = None
    for event, reader in after.follow(events):
        gist = (common_gist if type(event) in engine.COMMON_EVENTS else game.fights.gist)(event, reader)
        if gist is None:
            if full := in_full(game, event, reader):
                lines += full
                # What follows may be this event's doing, and not the action's.
                told = None
            continue
        if gist.action:
            key = (gist.action, reader.name(gist.by) if gist.by else "")
            if key not in actions:
                lines.append(actions.setdefault(key, Action(*key)))
            told = actions[key]
        elif gist.apart and told and told.name:
            told = None
        if gist.result:
            if told is None:
                lines.append(told := Action())
            told.results.setdefault(reader.name(event.subject) if event.subject else "", []).append(gist.result)
            told.tone = gist.tone if told.tone == "plain" else told.tone
    return [line.spell() if isinstance(line, Action) else line for line in lines]
