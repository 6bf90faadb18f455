"""The readers of a step's JSON, whole and in part. Tags are fixed strings, so a class can be renamed freely."""

from functools import reduce
from operator import or_
from typing import Any

import msgspec
from msgspec import Raw, Struct

from rules.coercion import join
from rules.common import events, intents
from rules.common.events import Event
from rules.common.fights import Fights
from rules.common.intents import Intent
from rules.common.state import C, Combatant, Scene, Settings, State
from rules.dice import Face
from rules.formats import JsonReader
from rules.parsing import parse
from rules.problems import Refusal
from rules.system import Game


class Cast(Struct):
    """As much of a state as it takes to word a step, or to sum it up."""

    settings: Settings
    combatants: dict[str, Combatant] = {}
    fighting: bool = False
    # Who acted, in an imported archive, which has no combatants.
    speaker: str = ""


class Whisper(Struct):
    """Whom a post's intent is for."""

    to: list[str] = []
    secret: bool = False


class Alerts(Struct):
    """Whom a game's outcome has told of its step: whoever runs the combatants in `asked`, or the GMs."""

    asked: list[str] = []
    for_gm: bool = False


CAST = JsonReader[Cast]("state", Cast)
# What all games share.
COMMON_STATE = JsonReader[State[Combatant]]("state", State[Combatant])
# With each field left as JSON, to be copied into a file.
STATE_FIELDS = JsonReader[dict[str, Any]]("state", dict[str, Raw])
WHISPER = JsonReader[Whisper]("intent", Whisper)
FACES = JsonReader[list[Face]]("faces", list[Face])
OUTCOME = JsonReader[dict[str, Any] | None]("outcome", dict[str, Any] | None)
ALERTS = JsonReader[Alerts | None]("outcome", Alerts | None)


class Codec:
    """The readers whose shapes differ from game to game."""

    def __init__(self, fights: Fights[Any]) -> None:
        self.intent_types = {kind.__struct_config__.tag: kind for kind in (*intents.ASKABLE, *fights.intents)}
        self.state_type: Any = State.__class_getitem__(fights.combatant)  # type: ignore[attr-defined]
        self.event_type: Any = reduce(or_, (*events.COMMON, *fights.events))
        self.states = JsonReader[State[Any]]("state", self.state_type)
        self.events = JsonReader[list[Event]]("events", list[self.event_type])  # type: ignore[name-defined]
        intent_type = reduce(or_, (intents.Join, intents.Refit, *self.intent_types.values()))
        self.intents = JsonReader[Intent]("intent", intent_type)

    def copy(self, scene: Scene[C]) -> Scene[C]:
        """Its state can be changed freely. The sheets never change, so they are shared."""
        return Scene(self.states.decode(msgspec.json.encode(scene.state)), scene.sheets)


_CODECS: dict[type, Codec] = {}


def codec_of(fights: Fights[Any]) -> Codec:
    """A game's editions and house rules share one, so none is built while a worker has several threads."""
    if type(fights) not in _CODECS:
        _CODECS[type(fights)] = Codec(fights)
    return _CODECS[type(fights)]


def read_step(game: Game, data: dict[str, Any], path: str = "") -> Intent:
    """`path` is where the step sits in the request, for the refusal."""
    kinds = codec_of(game.fights).intent_types
    do = str(data.get("do", "")).strip().lower()
    if do not in kinds:
        raise Refusal(f"{game.name} has no step “{do[:40]}”. It has {', '.join(map(str, kinds))}.", join(path, "do"))
    intent: Intent = parse({**data, "do": do}, kinds[do], path)
    return intent


def dump(value: object) -> str:
    return msgspec.json.encode(value).decode()


def plain(value: Struct) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.to_builtins(value)
    return data
