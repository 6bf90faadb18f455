"""One staged fight, played to its end."""

from typing import Any, Literal

from msgspec import Struct

from rules import engine
from rules.dice import SeededDice
from rules.problems import Refusal
from rules.rehearsal.staging import Stage, opening_of, pool_of, tactics_for
from rules.storage import codec_of, dump
from rules.system import Game
from rules.table.events import Harmed
from rules.table.intents import EndTurn
from rules.table.play import Play
from rules.table.state import GM, Combatant, Scene, Viewer
from rules.tactics import MOST_STEPS

# A fight that is still going after either of these is a stalemate.
MOST_ROUNDS = 60
MOST_FIGHT_STEPS = 12_000
# The pool that a character spends and does not get back in a fight: each game has one of these.
SPENT = ("ip", "stamina")

Result = Literal["won", "lost", "stalemate"]


class Outcome(Struct):
    """`fallen` were out at some point, and `balked` had a step refused. `spent` is by party member."""

    result: Result
    rounds: int
    fallen: set[str]
    spent: dict[str, int]
    balked: set[str]


class Setup:
    """What is the same in every playing of a fight."""

    def __init__(self, game: Game, stage: Stage, scene: Scene[Any]) -> None:
        self.game, self.tactics, self.sheets = game, tactics_for(game), scene.sheets
        self.party, self.opening = stage.party, opening_of(stage, scene.state)
        self.state, self.read_state = dump(scene.state), codec_of(game.fights).states.decode
        self.first_round = max(scene.state.round, 1)
        cast = scene.state.present()
        self.orders = {one.id: self.tactics.sensible_orders(scene, one.id) for one in cast}
        # A character is played on what its player could know.
        self.viewers = {one.id: GM if one.npc else Viewer(controls=frozenset([one.id])) for one in cast}
        self.reserves = {one.id: pool_of(game, scene, one, *SPENT) for one in cast if one.side == stage.party}

    def play(self, seed: int) -> Outcome:
        scene = Scene(self.read_state(self.state), self.sheets)
        play, state = Play(scene, SeededDice(seed), GM), scene.state
        if self.opening:
            engine.carry_out(self.game, play, self.opening)
        outcome = Outcome("stalemate", 0, {one.id for one in state.present() if self.tactics.is_out(one)}, {}, set())
        result, steps, last_round = self.result_of(scene), 0, state.round
        while not result and steps < MOST_FIGHT_STEPS and state.round < self.first_round + MOST_ROUNDS:
            if not (waiting := self.game.fights.waiting_on(state)):
                break
            last_round = state.round
            one = next((one for one in waiting if one.acting), waiting[0])
            result, taken = self.take_turn(scene, play, one, outcome)
            steps += taken
        outcome.result, outcome.rounds = result or "stalemate", last_round - self.first_round + 1
        for id, reserve in self.reserves.items():
            left = pool_of(self.game, scene, state.combatants[id], reserve.id)
            outcome.spent[id] = max((reserve.value or 0) - (left.value or 0), 0)
        return outcome

    def take_turn(
        self, scene: Scene[Any], play: Play[Any], one: Combatant, outcome: Outcome
    ) -> tuple[Result | None, int]:
        """The result, if this turn decides the fight, and how many steps it took."""
        game, tactics, cast = self.game, self.tactics, scene.state.combatants
        orders, viewer = self.orders[one.id], self.viewers[one.id]
        for step in range(1, MOST_STEPS + 1):
            play.events.clear()
            intent = tactics.next_step(scene, one.id, orders if step < MOST_STEPS else (), viewer)
            try:
                engine.carry_out(game, play, intent)
            except Refusal:
                outcome.balked.add(one.id)
                engine.carry_out(game, play, EndTurn(actor=one.id))
            felled = [
                each.subject for each in play.events if isinstance(each, Harmed) and tactics.is_out(cast[each.subject])
            ]
            if felled:
                outcome.fallen.update(felled)
                if result := self.result_of(scene):
                    return result, step
            if one.down or not one.acting:
                break
        return None, step

    def result_of(self, scene: Scene[Any]) -> Result | None:
        """A party that falls with its last enemy has not won."""
        sides = {one.side for one in scene.state.present() if not self.tactics.is_out(one)}
        if self.party not in sides:
            return "lost"
        return "won" if len(sides) == 1 else None
