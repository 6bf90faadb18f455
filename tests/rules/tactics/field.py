"""A fight in memory, played by standing orders."""

from rules import engine
from rules.common.intents import EndTurn, StartFight
from rules.common.play import Play
from rules.common.state import GM, Viewer
from rules.dice import EnteredDice, SeededDice
from rules.names import unused
from rules.parsing import parse
from rules.registry import game_of
from rules.tactics import MOST_STEPS, tactics_of
from tests.rules.common.playing import Table


class Field(Table):
    """Each combatant's id is its name. Steps change the scene in place, which keeps whole fights quick."""

    def __init__(self, ruleset, heroes, foes, **settings):
        super().__init__(game_of(ruleset), **settings)
        self.tactics = tactics_of(self.game)
        for side, sheets, kind in (("heroes", heroes, self.game.books), ("foes", foes, self.game.npcs)):
            for given in sheets:
                sheet = parse(given, kind.type) if isinstance(given, dict) else given
                self.seat(sheet, unused(sheet.name, self.scene.sheets), side, npc=side == "foes")
        self.run(StartFight())

    def __getitem__(self, name):
        return self.scene.state.combatants[name]

    def run(self, intent, dice=None):
        engine.carry_out(self.game, Play(self.scene, dice or SeededDice(1), GM), intent)

    def step(self, actor, do, *targets, dice=(), **fields):
        self.run(self.intent(actor, do, *targets, **fields), EnteredDice(dice))

    def intent(self, actor, do, *targets, **fields):
        return engine.read_intent(self.game, {"actor": actor, "do": do, "targets": targets, **fields})

    def viewer(self, actor):
        return GM if self[actor].npc else Viewer(controls=frozenset({actor}))

    def next(self, actor, *orders):
        return self.tactics.next_step(self.scene, actor, list(map(self.tactics.read_order, orders)), self.viewer(actor))

    def play_out(self, seed, rounds=40):
        """Under sensible orders, until one side is left. A refusal or an endless turn fails the test."""
        state, dice, steps = self.scene.state, SeededDice(seed), 0
        orders = {id: self.tactics.sensible_orders(self.scene, id) for id in state.combatants}
        while len(self.standing()) > 1 and state.round <= rounds:
            actor = self.game.fights.waiting_on(state)[0].id
            intent = self.tactics.next_step(self.scene, actor, orders[actor], self.viewer(actor))
            self.run(intent, dice)
            steps = 0 if isinstance(intent, EndTurn) else steps + 1
            assert steps < 4 * MOST_STEPS
        return self.standing()

    def standing(self):
        return {one.side for one in self.scene.state.present() if not one.down}
