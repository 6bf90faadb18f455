"""A table for any game, at which a test speaks in steps: `table.ash.check(skill="stealth", dice=[10])`."""

from contextlib import contextmanager

import pytest

from rules import engine
from rules.common.intents import Join, Refit
from rules.common.state import GM, Scene, Settings, State, Viewer
from rules.common.wording import Reader
from rules.dice import EnteredDice
from rules.parsing import parse
from rules.problems import Refusal
from rules.storage import dump


class Table:
    """A combatant's id is its name in lower case. The GM runs the NPCs, and a player each of the others."""

    def __init__(self, game, base=None, **settings):
        self.game, self.base = game, base or {}
        self.scene = Scene(State(Settings(**settings)), {})
        self.gm = Seat(self, None, GM)
        self.last = None

    def join(self, name, side="heroes", *, npc=None, hidden=False, **changes):
        npc = side != "heroes" if npc is None else npc
        sheet = parse({**self.base, "name": name, **changes}, (self.game.npcs if npc else self.game.books).type)
        return self.seat(sheet, name.lower(), side, npc=npc, hidden=hidden)

    def seat(self, sheet, id, side, *, npc, hidden=False):
        self.scene.sheets[id] = sheet
        self.play(Join(id=id, name=sheet.name, side=side, sheet=id, npc=npc, hidden=hidden), GM)
        seat = Seat(self, id, GM if npc else Viewer(controls=frozenset({id})))
        setattr(self, id, seat)
        return seat

    def play(self, intent, by, dice=()):
        dice = EnteredDice(dice) if isinstance(dice, list | tuple) else dice
        self.last = engine.apply(self.game, self.scene, intent, dice, by)
        self.scene = Scene(self.last.state, self.scene.sheets | self.last.filed)
        return self.last.outcome

    def seat_of(self, viewer):
        """For looking on."""
        return Seat(self, None, viewer)

    @contextmanager
    def refuses(self, words):
        assert words, "An empty pattern would match any refusal."
        before = dump(self.state)
        with pytest.raises(Refusal, match=words):
            yield
        assert dump(self.state) == before

    @property
    def state(self):
        return self.scene.state

    @property
    def waiting(self):
        return [place.name for place in engine.show(self.game, self.scene, GM).waiting_on]


class Seat:
    """Any name that is not a field of the combatant is a step."""

    def __init__(self, table, id, viewer):
        self.table, self.id, self.viewer = table, id, viewer

    def __getattr__(self, name):
        one = self.table.state.combatants.get(self.id)
        if hasattr(one, name) and name not in [kind.__struct_config__.tag for kind in self.table.game.fights.intents]:
            return getattr(one, name)

        def step(*targets, dice=(), **fields):
            data = {"do": name, "actor": self.id, "targets": [each.id for each in targets], **fields}
            return self.table.play(engine.read_intent(self.table.game, data), self.viewer, dice)

        return step

    @property
    def by_gm(self):
        return Seat(self.table, self.id, GM)

    def refit(self, **changes):
        table, key = self.table, f"{self.id}-{len(self.table.scene.sheets)}"
        table.scene.sheets[key] = parse({**table.base, "name": self.name, **changes}, table.game.books.type)
        table.play(Refit(actor=self.id, sheet=key), self.viewer)

    def lines(self):
        """The latest step, as this seat reads it."""
        game, state = self.table.game, self.table.state
        reader = Reader(self.viewer, state.combatants, state.settings, game.fights.gm_title)
        return engine.word(game, self.table.last.events, reader)

    def reads(self):
        return " ".join(f"{line.text} {line.sum}".strip() for line in self.lines())

    def board(self):
        return engine.show(self.table.game, self.table.scene, self.viewer)

    def card_of(self, other):
        return next(place.card for place in self.board().places if place.id == other.id)

    def options(self):
        if self.id is None:
            return self.table.game.fights.gm_options(self.table.scene)
        return self.table.game.fights.options(self.table.scene, self.table.state.combatants[self.id], self.viewer)

    def option(self, label):
        return {option.label: option for option in self.options()}[label]

    def take(self, label, dice=()):
        return self.table.play(self.option(label).as_offered(), self.viewer, dice)
