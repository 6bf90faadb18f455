"""One staged fight, played to its end."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from rules import engine
from rules.common.events import ClockMoved, FightEnded, Harmed, TriggerFired
from rules.common.intents import EndTurn, Intent
from rules.common.play import Play
from rules.common.state import GM, Combatant, Scene, Viewer
from rules.dice import SeededDice
from rules.names import name_key
from rules.problems import Refusal
from rules.rehearsal import goals
from rules.rehearsal.stage import Stage, keys_used, opening_of, pool_of, read_sheets, tactics_for
from rules.storage import codec_of, dump
from rules.system import Game
from rules.tactics import MOST_STEPS, Aimed, Order, Orders

# A fight that is still going after either of these is a stalemate.
MOST_ROUNDS = 60
MOST_FIGHT_STEPS = 12_000
# The pool that a character spends and does not get back in a fight: each game has one of these.
SPENT = ("ip", "stamina")
STAGING = frozenset({TriggerFired, ClockMoved})

Result = Literal["won", "lost", "stalemate"]


class Outcome(Struct):
    """`fallen` were out at some point, and `balked` had a step refused. `spent` is by party member."""

    result: Result
    rounds: int
    fallen: set[str]
    spent: dict[str, int]
    balked: set[str]
    # By name, the clocks that filled and the triggers that fired.
    filled: set[str] = set()
    fired: set[str] = set()
    # How a trigger ended the fight, if one did.
    ended: Result | None = None


class OngoingFight(Struct):
    """A fight under way. `state` and `dice` are filled in only when it is paused."""

    outcome: Outcome
    last_round: int
    steps: int = 0
    # Whose turn it is, and how many steps they have taken in it.
    actor: str = ""
    turn_steps: int = 0
    state: str = ""
    dice: tuple[int, tuple[int, ...], float | None] | None = None
    # Those that its triggers have filed, as JSON.
    sheets: dict[str, str] = {}


@lru_cache(maxsize=256)
def aimed_at(orders: tuple[Order, ...], whom: str) -> Orders:
    return tuple(replace(order, whom=whom) if isinstance(order, Aimed) else order for order in orders)


class Setup:
    """What is the same in every playing of a fight."""

    def __init__(self, game: Game, stage: Stage, scene: Scene[Any]) -> None:
        self.game, self.tactics, self.sheets = game, tactics_for(game), dict(scene.sheets)
        self.staged = frozenset(self.sheets)
        self.kits: dict[str, Any] = {}
        self.party, self.opening = stage.party, opening_of(stage, scene.state)
        self.state, self.read_state = dump(scene.state), codec_of(game.fights).states.decode
        self.harms = {Harmed, *(kind for kind in game.fights.events if issubclass(kind, Harmed))}
        self.first_round = max(scene.state.round, 1)
        cast = scene.state.present()
        self.cast = frozenset(one.id for one in cast)
        self.orders: dict[tuple[str, bool], Orders] = {}
        # By actor, for the fight at hand.
        self.deciders: dict[str, Callable[[], Intent]] = {}
        # A character is played on what its player could know.
        self.viewers = {one.id: Viewer(controls=frozenset([one.id])) for one in cast if not one.npc}
        state = scene.state
        self.to_meet, self.to_keep = (goals.settled_by_itself(state, status) for status in ("done", "failed"))
        self.reserves = {one.id: pool_of(game, scene, one, *SPENT) for one in cast if one.side == stage.party}

    def play(self, seed: int, paused: OngoingFight | None, must_pause: Callable[[], bool]) -> Outcome | OngoingFight:
        """To its end or, if it must pause, to the end of a step. Going on from there gives the same outcome."""
        self.sheets |= read_sheets(self.game, paused.sheets) if paused else {}
        state, dice = self.read_state(paused.state if paused else self.state), SeededDice(seed)
        scene = Scene(state, self.sheets, self.kits)
        play = Play(scene, dice, GM, is_logged=False)
        fight = paused or self.begin(play)
        if fight.dice:
            dice.random.setstate(fight.dice)
        result = None if paused else self.result_of(scene, fight.outcome)
        self.deciders.clear()
        while not result and (one := self.next_actor(scene, fight)):
            result = self.take_step(scene, play, one, fight)
            if not result and must_pause():
                fight.state, fight.dice = dump(state), dice.random.getstate()
                fight.sheets = {key: dump(self.sheets[key]) for key in keys_used(state) - self.staged}
                return fight
        outcome = fight.outcome
        outcome.result, outcome.rounds = result or "stalemate", fight.last_round - self.first_round + 1
        # Summons have new ids in each fight.
        outcome.fallen &= self.cast
        outcome.balked &= self.cast
        for id, reserve in self.reserves.items():
            left = pool_of(self.game, scene, state.combatants[id], reserve.id)
            outcome.spent[id] = max((reserve.value or 0) - (left.value or 0), 0)
        return outcome

    def begin(self, play: Play[Any]) -> OngoingFight:
        if self.opening:
            engine.carry_out(self.game, play, self.opening)
        outcome = Outcome("stalemate", 0, set(), {}, set())
        self.note_staging(play, outcome)
        return OngoingFight(outcome, max(play.state.round, 1))

    def note_staging(self, play: Play[Any], outcome: Outcome) -> None:
        """What clocks and triggers did in the latest step."""
        self.sheets |= play.filed
        play.filed, play.sheets = {}, self.sheets
        outcome.fallen.update(one.id for one in play.state.present() if self.tactics.is_out(one))
        for event in play.events:
            if isinstance(event, TriggerFired):
                outcome.fired.add(event.name)
            elif isinstance(event, ClockMoved) and event.filled:
                outcome.filled.add(event.name)
            elif isinstance(event, FightEnded):
                outcome.ended = event.result or "stalemate"

    def orders_for(self, scene: Scene[Any], one: Combatant) -> Orders:
        """The party goes for an enemy whose fall wins the fight."""
        if (orders := self.orders.get((one.sheet, one.npc))) is None:
            orders = self.orders[one.sheet, one.npc] = self.tactics.sensible_orders(scene, one.id)
        if scene.state.triggers and one.side == self.party and (prize := goals.prize_in(scene, self.party)):
            return aimed_at(tuple(orders), prize.id)
        return orders

    def new_decider(self, play: Play[Any], one: Combatant) -> Callable[[], Intent]:
        orders, viewer = self.orders_for(play.scene, one), self.viewers.get(one.id, GM)
        decider = self.deciders[one.id] = self.tactics.decider(play, one.id, orders, viewer)
        return decider

    def next_actor(self, scene: Scene[Any], fight: OngoingFight) -> Combatant | None:
        """None for a stalemate."""
        state = scene.state
        one: Combatant | None = state.combatants.get(fight.actor)
        if one and one.acting and not one.down and fight.turn_steps < MOST_STEPS:
            return one
        if fight.steps >= MOST_FIGHT_STEPS or state.round >= self.first_round + MOST_ROUNDS:
            return None
        one = None
        for each in state.combatants.values():
            # One who is in the middle of a turn goes first.
            is_ahead = one is None or (each.acting and not one.acting)
            if is_ahead and not each.left and self.game.fights.is_waited_on(state, each):
                one = each
        if one:
            fight.actor, fight.turn_steps, fight.last_round = one.id, 0, state.round
        return one

    def take_step(self, scene: Scene[Any], play: Play[Any], one: Combatant, fight: OngoingFight) -> Result | None:
        """The result, if this step decides the fight."""
        fight.steps += 1
        fight.turn_steps += 1
        play.events.clear()
        play.fired.clear()
        if fight.turn_steps < MOST_STEPS:
            intent = (self.deciders.get(one.id) or self.new_decider(play, one))()
        else:
            intent = self.tactics.next_step(scene, one.id, (), GM)
        if is_staged := bool(scene.state.triggers or scene.state.clocks):
            self.deciders.clear()
        try:
            engine.carry_out(self.game, play, intent)
        except Refusal:
            fight.outcome.balked.add(one.id)
            engine.carry_out(self.game, play, EndTurn(actor=one.id))
        if is_staged and not STAGING.isdisjoint(map(type, play.events)):
            self.note_staging(play, fight.outcome)
            return self.result_of(scene, fight.outcome)
        has_felled = False
        for event in play.events:
            if type(event) in self.harms and self.tactics.is_out(scene.state.combatants[event.subject]):
                fight.outcome.fallen.add(event.subject)
                has_felled = True
        return self.result_of(scene, fight.outcome) if has_felled else None

    def result_of(self, scene: Scene[Any], outcome: Outcome) -> Result | None:
        """A party that falls with its last enemy has not won."""
        state = scene.state
        standing = [one for one in state.present() if not self.tactics.is_out(one)]
        failed = any(goal.failed and name_key(goal.text) in self.to_keep for goal in state.objectives)
        if failed or outcome.ended == "lost" or all(one.thing or one.side != self.party for one in standing):
            return "lost"
        met = self.to_meet and self.to_meet <= {name_key(goal.text) for goal in state.objectives if goal.done}
        cleared = all(one.side == self.party for one in standing) and not goals.awaits_reinforcements(state)
        return "won" if met or cleared else outcome.ended
