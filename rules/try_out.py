"""Trying a sheet against a dummy. Nothing is stored: the same seed and moves give the same fight again."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from rules import engine
from rules.common.board import Board
from rules.common.intents import EndTurn, Intent, Join, StartFight
from rules.common.lines import Line
from rules.common.menu import Option
from rules.common.state import GM, Scene, Settings, State
from rules.common.wording import Reader
from rules.dice import SeededDice
from rules.problems import Refusal
from rules.system import Game
from rules.workshop import DUMMY, FRIEND, SELF, Prompt, workshop_of

MOST_MOVES = 60

# One of the tried sheet's own steps, as the API takes a step, or the id of a prompt.
Move = dict[str, Any] | str


class Entry(Struct):
    """What one move led to. `fired` has the sentence of each of the sheet's rules that ran."""

    lines: list[Line]
    fired: list[str]


class Tally(Struct):
    rule: str
    fired: int


class TryOut:
    def __init__(self, game: Game, sheet: Any, npc: bool, seed: int) -> None:
        self.game, self.workshop, self.dice = game, workshop_of(game), SeededDice(seed)
        sparring = self.workshop.sparring(sheet)
        self.notes, self.rules = sparring.notes, self.workshop.rules_of(sparring.sheet)
        self.counts: Counter[Any] = Counter()
        self.log: list[Entry] = []
        sheets = {SELF: sparring.sheet, FRIEND: sparring.friend, DUMMY: sparring.dummy}
        self.scene: Scene[Any] = Scene(State(Settings(order="free", enemy_hp="exact")), sheets)
        joins = (
            Join(id=id, name=each.name, side="foes" if id == DUMMY else "heroes", sheet=id, npc=npc or id != SELF)
            for id, each in sheets.items()
        )
        self.carry_out([StartFight()], unseen=list(joins))

    def play(self, move: Move) -> None:
        """A move that is refused changes nothing but the dice."""
        if len(self.log) > MOST_MOVES:
            raise Refusal(f"A try-out has at most {MOST_MOVES} moves. Start again.", "moves")
        if isinstance(move, str):
            prompt = next((each for each in self.prompts() if each.id == move), None)
            if prompt is None:
                raise Refusal(f"The dummy and the friend cannot do “{move[:40]}” now.", "moves")
            # An attack waits for its target's next turn.
            self.carry_out(
                [*[self.ending(SELF)] * self.scene.state.combatants[SELF].acting, *prompt.steps], prompt.setup
            )
            return
        intent = engine.read_intent(self.game, move | {"actor": SELF})
        if type(intent) not in {type(option.intent) for option in self.options()}:
            raise Refusal("That step is not on the menu now.", "moves")
        waiting = (one.id for one in self.game.fights.waiting_on(self.scene.state) if one.id != SELF)
        self.carry_out([intent, *(map(self.ending, waiting) if isinstance(intent, EndTurn) else ())])

    def ending(self, actor: str) -> Intent:
        return engine.read_intent(self.game, {"do": "end_turn", "actor": actor})

    def carry_out(self, steps: Sequence[Intent], unseen: Sequence[Intent] = ()) -> None:
        scene, lines = self.scene, []
        fired: list[Any] = []
        for place, intent in enumerate((*unseen, *steps)):
            # A blow may have ended that turn already.
            if place and isinstance(intent, EndTurn) and scene.state.combatants[intent.actor or ""].down:
                continue
            play = engine.apply(self.game, scene, intent, self.dice, GM)
            scene = Scene(play.state, scene.sheets)
            fired += (rule for rule in play.fired if rule in self.rules)
            if place >= len(unseen):
                lines += engine.word(self.game, play.events, Reader(GM, play.state.combatants, play.state.settings))
        held = self.workshop.in_force(self.scene)
        fired += (rule for rule in self.workshop.in_force(scene) if rule not in held)
        self.scene = scene
        self.counts.update(fired)
        self.log.append(Entry(lines, [self.rules[rule] for rule in dict.fromkeys(fired)]))

    def options(self) -> list[Option]:
        options = engine.options(self.game, self.scene, SELF, GM)
        return [option for option in options if not option.reason and self.workshop.is_worth_trying(option)]

    def prompts(self) -> Sequence[Prompt]:
        return self.workshop.prompts(self.scene)

    def board(self) -> Board:
        return engine.show(self.game, self.scene, GM)

    def tallies(self) -> list[Tally]:
        return [Tally(sentence, self.counts[rule]) for rule, sentence in self.rules.items()]


def replay(game: Game, sheet: Any, npc: bool, seed: int, moves: Sequence[Move]) -> TryOut:
    try_out = TryOut(game, sheet, npc, seed)
    for move in moves:
        try_out.play(move)
    return try_out
