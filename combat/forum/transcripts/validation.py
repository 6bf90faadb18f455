"""Checking the states, events and sheets of a transcript, which anyone may have written.

Types catch most faults. What they cannot, such as an attack by nobody, is caught by doing now what pages will do later.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import msgspec
from msgspec import structs

from combat.forum.transcripts.schemas import FiledSheet, Id, Record
from combat.forum.transcripts.sheets import ArrivingSheets
from combat.models import JoinedSheet
from rules import engine, limits
from rules.common.events import Event, Undone
from rules.common.intents import Intent, Join, Refit
from rules.common.menu import Option
from rules.common.options import gm_options
from rules.common.state import GM, SPECTATOR, Combatant, Scene, State, Trigger
from rules.common.wording import Reader
from rules.dice import SeededDice
from rules.parsing import parse, screen
from rules.problems import Forbidden, Refusal
from rules.storage import codec_of, dump
from rules.system import Game
from rules.triggers.sheets import keys_in, rekey
from rules.triggers.wording import listed

LARGEST_NUMBER = 1_000 * limits.NUMBER
# Those who have left stay in the state.
LARGEST_CAST = 20 * limits.COMBATANTS
# A menu takes work for each combatant present. These cover every menu of a party's fight, and a sample of a horde's.
MENU_WORK, MENU_WORK_A_STEP = 20_000, 10


class StepData(NamedTuple):
    intent: Intent
    events: list[Event]
    state: State[Any]


def check_values(value: object) -> None:
    """Refuse what no database should be asked to keep, and sizes that play cannot reach."""
    waiting = [value]
    while waiting:
        each = waiting.pop()
        if isinstance(each, dict):
            waiting += [*each, *each.values()]
        elif isinstance(each, list | tuple):
            waiting += each
        elif isinstance(each, str):
            screen(each, "")
            if len(each) > limits.POST_LENGTH:
                raise Refusal(f"It holds a text of more than {limits.POST_LENGTH:,} characters.")
        elif isinstance(each, int) and abs(each) > LARGEST_NUMBER:
            raise Refusal(f"It holds a number larger than {LARGEST_NUMBER:,}.")


@contextmanager
def tried() -> Iterator[None]:
    """The rules trust their input, so a state that play cannot reach may fail in them in any way."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        raise Refusal("It describes something that cannot happen in this game.") from error


class RecordValidator:
    """Reads a file's records in order. Sheets get new ids; a combatant's id means nothing outside its encounter."""

    def __init__(self, game: Game, sheets: ArrivingSheets) -> None:
        self.game = game
        self.codec = codec_of(game.fights)
        self.sheets = sheets
        self.cast: dict[str, Combatant] = {}
        self.triggers: list[Trigger] = []
        self.menu_work = MENU_WORK

    def add_sheet(self, id: str, filed: FiledSheet) -> JoinedSheet:
        kind = self.game.npcs if filed.npc else self.game.books
        sheet = parse(filed.sheet, kind.type)
        with tried():
            if errors := kind.check(sheet).errors:
                raise Refusal(errors)
            kind.outline(sheet)
        return self.sheets.add(id, filed.npc, sheet)

    def read_state(self, filed: dict[str, Any]) -> State[Any]:
        # Not `Id | dict`: a pattern in a union with a dict crashes the interpreter in msgspec 0.22.
        cast = msgspec.convert(filed.get("combatants", []), list[str | dict[str, Any]])
        written_out = [one for one in cast if isinstance(one, dict)]
        check_values({**filed, "combatants": written_out})
        ids = msgspec.convert([one.get("id") for one in written_out], list[Id])
        changed = dict(zip(ids, written_out, strict=True))
        given = [one if isinstance(one, str) else one["id"] for one in cast]
        if len(given) > LARGEST_CAST or any(id not in changed and id not in self.cast for id in given):
            raise Refusal("Its combatants do not follow from those of the step before.")
        state: State[Any] = msgspec.convert({**filed, "combatants": changed}, self.codec.state_type, strict=False)
        for one in state.combatants.values():
            one.sheet = self.sheets.new_id(one.sheet)
            if one.npc != self.sheets.find(one.sheet).npc:
                raise Refusal("A combatant does not match its sheet.")
            msgspec.convert([one.name, one.side], list[limits.Name])
        someone_is_gone = not self.cast.keys() <= set(given)
        differing = {id for id, one in state.combatants.items() if one != self.cast.get(id)}
        state.combatants = self.cast = {id: state.combatants.get(id) or self.cast[id] for id in given}
        present = state.present()
        if len(present) > limits.COMBATANTS or len(state.objectives) > limits.OBJECTIVES:
            raise Refusal(f"An encounter holds {limits.COMBATANTS} combatants and {limits.OBJECTIVES} objectives.")
        scene = Scene(state, self.sheets)
        with tried():
            self.read_triggers(scene)
            self.game.fights.waiting_on(state)
            self.menu_work += MENU_WORK_A_STEP
            for one in present:
                if someone_is_gone or one.id in differing:
                    self.draw(scene, one, len(present))
        return state

    def draw(self, scene: Scene[Any], one: Combatant, present: int) -> None:
        self.game.fights.card(scene, one, GM)
        self.game.fights.card(scene, one, SPECTATOR)
        if self.menu_work > 0:  # an undo can bring any state back into play
            self.menu_work -= present
            self.game.fights.options(scene, one, GM)

    def read_triggers(self, scene: Scene[Any]) -> None:
        """Their steps are plain data, which wording them reads."""
        state = scene.state
        if len(state.triggers) > limits.TRIGGERS or len(state.clocks) > limits.CLOCKS:
            raise Refusal(f"An encounter holds {limits.TRIGGERS} triggers and {limits.CLOCKS} clocks.")
        if any(
            not 0 <= clock.value <= clock.size <= limits.CLOCK_SIZE or not clock.size for clock in state.clocks.values()
        ):
            raise Refusal("A clock is outside its size.")
        rekey(state, self.sheets.new_id)
        if state.triggers != self.triggers:
            self.triggers = state.triggers
            if not all(self.sheets.find(key).npc for key in keys_in(state)):
                raise Refusal("A trigger names a sheet that is no NPC's.")
            listed(self.game, scene)

    def read(self, record: Record) -> StepData:
        state = self.read_state(record.state)
        intent, events = self.codec.intents.decode(record.intent), self.codec.events.decode(record.events)
        if isinstance(intent, Join | Refit):
            intent = structs.replace(intent, sheet=self.sheets.new_id(intent.sheet))
        # An undo's `seq` is far larger than any number in play.
        check_values([{**msgspec.to_builtins(intent), "seq": 0}, msgspec.to_builtins([events, record.faces])])
        named = {id for event in events if not isinstance(event, Undone) for id in (event.subject, event.other)}
        if not {*named, intent.actor or ""} <= {"", *state.combatants}:
            raise Refusal("It names a combatant who is not in the encounter.")
        msgspec.convert([id for event in events for id in event.audience or ()], list[Id])
        if any(not 1 <= face.value <= face.sides <= limits.SIDES for face in record.faces):
            raise Refusal("A die shows a face that it does not have.")
        with tried():
            for viewer in (GM, SPECTATOR):
                engine.word(self.game, events, Reader(viewer, state.combatants, state.settings))
        return StepData(intent, events, state)

    def rehearse(self, stored: str) -> None:
        """Draw every menu of the state that play goes on from, and take each step that they offer, at one target."""
        scene = Scene(self.codec.states.decode(stored), self.sheets)
        with tried():
            engine.show(self.game, scene, SPECTATOR)
            self.take_offers(scene, gm_options(self.game.fights, scene))
            for one in scene.state.present():
                self.take_offers(scene, engine.options(self.game, scene, one.id, GM))

    def take_offers(self, scene: Scene[Any], offers: list[Option]) -> None:
        intents = (offer.as_offered() for offer in offers if not offer.reason)
        for intent in {dump(structs.replace(each, targets=())): each for each in intents}.values():
            with suppress(Refusal, Forbidden):
                play = engine.apply(self.game, scene, intent, SeededDice(0), GM)
                engine.word(self.game, play.events, Reader(GM, play.state.combatants, play.state.settings))
