"""A scene's triggers, which may summon what is in the encounter already and whatever is in the GM's bestiary."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.contrib.auth.models import User
from msgspec.structs import replace

from characters.bestiary import SHELVES, enemies_for, find_enemy
from combat.log import Ask, Log
from combat.models import Encounter
from combat.scenes import scene_of
from combat.services.combatants import store_npc
from rules.common.intents import SetTrigger
from rules.common.state import Scene
from rules.fields import Choice
from rules.storage import OUTCOME
from rules.triggers.builders import TriggerBuilder
from rules.triggers.sheets import every_step, keys_in, with_sheets


class SheetsOnOffer(Mapping[str, Any]):
    """By key or by bestiary id, read only when they are wanted. One that has been deleted reads as a blank."""

    def __init__(self, encounter: Encounter, scene: Scene[Any], user: User) -> None:
        self.encounter, self.scene = encounter, scene
        self.held = {one.sheet for one in scene.state.combatants.values()} | keys_in(scene.state)
        self.beasts = {beast.id: beast for beast in enemies_for(user, encounter.ruleset)}

    def __getitem__(self, key: str) -> Any:
        if key in self.held:
            return self.scene.sheets[key]
        return self.beasts[key].sheet if key in self.beasts else self.encounter.game.npcs.blank("A deleted enemy")

    def __iter__(self) -> Iterator[str]:
        return iter([*self.held, *self.beasts])

    def __len__(self) -> int:
        return len(self.held) + len(self.beasts)

    def choices(self) -> list[Choice]:
        state = self.scene.state
        here = dict.fromkeys([*(one.sheet for one in state.present() if one.npc), *sorted(keys_in(state))])
        return [
            *(Choice(beast.id, beast.name, SHELVES[beast.source]) for beast in self.beasts.values()),
            *(Choice(key, self[key].name, "In this encounter") for key in here),
        ]


def trigger_builder(encounter: Encounter, user: User, id: str = "") -> TriggerBuilder:
    """`id` is that of the trigger being changed, whose "me" may mean the enemy that brought it."""
    scene = scene_of(encounter)
    sheets = SheetsOnOffer(encounter, scene, user)
    owner = next((each.owner for each in scene.state.triggers if each.id == id), "")
    return TriggerBuilder(encounter.game, Scene(scene.state, sheets), sheets.choices(), owner)


def set_trigger(log: Log, trigger: SetTrigger, replaces: str) -> str:
    """Its id. The bestiary's sheets that it names are copied in."""
    keys = {}
    for id in {step["sheet"] for step in every_step(trigger.steps) if "sheet" in step}:
        if beast := find_enemy(log.seat.person, log.encounter.ruleset, id):
            keys[id] = store_npc(log, beast.suited(log.scene.state.settings).sheet, beast.portrait)
    steps = with_sheets(trigger.steps, lambda key: keys.get(key, key))
    step = log.append(Ask(replace(trigger, steps=steps, replaces=replaces)))
    return str((OUTCOME.read(step.outcome, step.format) or {})["id"])
