"""A game's states, intents and events as JSON. Tags are fixed strings, so renaming a class changes nothing stored."""

from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec

from rules.common import events, intents
from rules.common.events import Event
from rules.common.intents import Intent
from rules.common.state import C, Scene, State
from rules.system import Fights

# Stored with each step. A later format upgrades older shapes here, as they are read.
FORMAT = 1


class Codec:
    def __init__(self, fights: Fights[Any]) -> None:
        self.intent_types = {kind.__struct_config__.tag: kind for kind in (*intents.ASKABLE, *fights.intents)}
        self.state_type: Any = State.__class_getitem__(fights.combatant)  # type: ignore[attr-defined]
        self.event_type: Any = reduce(or_, (*events.COMMON, *fights.events))
        self.states: msgspec.json.Decoder[State[Any]] = msgspec.json.Decoder(self.state_type)
        self.events: msgspec.json.Decoder[list[Event]] = msgspec.json.Decoder(list[self.event_type])  # type: ignore[name-defined]
        self.intents: msgspec.json.Decoder[Intent] = msgspec.json.Decoder(
            reduce(or_, (intents.Join, intents.Refit, *self.intent_types.values()))
        )

    def copy(self, scene: Scene[C]) -> Scene[C]:
        """Its state can be changed freely. The sheets never change, so they are shared."""
        return Scene(self.states.decode(msgspec.json.encode(scene.state)), scene.sheets)


@cache
def codec_of(fights: Fights[Any]) -> Codec:
    return Codec(fights)


def dump(value: object) -> str:
    return msgspec.json.encode(value).decode()


def plain(value: msgspec.Struct) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.to_builtins(value)
    return data
