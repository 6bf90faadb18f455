"""Playing the turns of everyone whom one person runs, in one post."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from combat.access import Seat
from combat.automation.access import tactics_at
from combat.automation.automatic_turns import is_waited_on
from combat.log import Ask, Log, refuse_if_archived, write_once
from combat.models import Step
from combat.prose import Prose
from combat.services.steps import refuse_if_stale
from combat.workload import Workload
from rules.common.events import Spoke
from rules.common.intents import EndTurn, Intent, Post
from rules.common.lines import spell_names
from rules.common.state import Combatant, Scene
from rules.problems import Refusal


class Move(NamedTuple):
    """With `spread`, each actor aims at whichever enemy the batch has attacked least so far."""

    intent: Intent
    spread: bool = False


class Turns(NamedTuple):
    """Each of the actors makes the same moves, which are written as the first one's."""

    actors: Sequence[str]
    moves: Sequence[Move]


def sort_targets(scene: Scene[Any], intent: Intent) -> tuple[list[str], list[str]]:
    """Its actor's enemies, and its friends."""
    cast = scene.state.combatants
    side = cast[intent.actor or ""].side
    friends = [id for id in intent.targets if id in cast and cast[id].side == side]
    return [id for id in intent.targets if id not in friends], friends


class Batch:
    def __init__(self, log: Log, prose: Prose) -> None:
        self.log, self.prose = log, prose
        self.tactics = tactics_at(log.encounter)
        self.attacked: Counter[str] = Counter()
        self.skipped: list[str] = []
        self.workload = Workload()

    def check(self, turns: Sequence[Turns], since: int | None) -> Sequence[Turns]:
        """Every refusal comes here, before any die. Returns those that there was time to check."""
        log = self.log
        refuse_if_archived(log.encounter)
        actors = [actor for each in turns for actor in each.actors]
        if not actors:
            raise Refusal("Choose at least one combatant to play.", "turns")
        if len(set(actors)) < len(actors):
            raise Refusal("The same combatant is named twice.", "turns")
        waited_on = {wait.id for wait in log.ledger.waiting if wait.why == "turn"}
        for actor in actors:
            log.authorise(EndTurn(actor=actor))
            if actor not in waited_on or (since is not None and log.ledger.last_turns.get(actor, 0) > since):
                raise Refusal(f"This is no longer {log.find(actor).name}'s turn. Nothing was rolled.", "turns")
            if since is not None:
                refuse_if_stale(log, actor, since)
        for place, each in enumerate(turns):
            if place and self.workload.is_too_long(share=0.5):
                return turns[:place]
            first = log.find(each.actors[0])
            try:
                self.tactics.foresee(log.scene, first.id, [self.aimed(move, first) for move in each.moves], log.viewer)
            except Refusal as refusal:
                raise Refusal(f"{first.name}: {refusal} Nothing was rolled.", "turns") from refusal
        return turns

    def aimed(self, move: Move, one: Combatant) -> Intent:
        """The move as this one makes it now."""
        scene, viewer, written = self.log.scene, self.log.viewer, move.intent
        foes, friends = sort_targets(scene, written)
        if move.spread:
            others = [each for each in scene.state.present() if each.side != one.side and viewer.sees(each)]
            standing = [each for each in others if not self.tactics.is_out(each)] or others
            if len(foes) > 1:
                foes = [each.id for each in standing if each.id in foes]
            elif standing:
                foes = [min(standing, key=lambda each: (each.hidden, self.attacked[each.id])).id]
        friends = list(dict.fromkeys(one.id if id == written.actor else id for id in friends))
        return replace(written, actor=one.id, targets=(*foes, *friends))

    def play_all(self, turns: Sequence[Turns], checked: Sequence[Turns]) -> None:
        """It stops between two turns once it is as large as a post may be, and the rest are still waited on."""
        log = self.log
        unplayed = {actor: log.find(actor).name for each in turns for actor in each.actors}
        cast = [(log.find(actor), each.moves) for each in checked for actor in each.actors]
        # The hidden go first. A round that began in one's step would show the players that it had taken one.
        for one, moves in sorted(cast, key=lambda pair: not pair[0].hidden):
            if log.appended and self.workload.is_too_much(log):
                break
            self.play(one, moves)
            del unplayed[one.id]
        if unplayed:
            names = spell_names(list(unplayed.values()))
            self.skipped.insert(0, f"This is as much as one post can hold. Still to play, in another batch: {names}.")

    def narrate(self) -> None:
        """Prose that found no actor in view is still for everyone to read, as nobody's."""
        if self.prose.text:
            self.log.record(Ask(Post(), prose=self.prose), self.log.scene.state, [Spoke()])

    def play(self, one: Combatant, moves: Sequence[Move]) -> None:
        """A step that has become impossible is left out. Refusing the batch now would hand back its rolls."""
        turn = self.log.scene.state.round, self.log.ledger.last_turns.get(one.id)
        for move in (*moves, Move(EndTurn(actor=one.id))):
            if first := self.tactics.prelude(self.log.scene, replace(move.intent, actor=one.id)):
                self.take(one, first)
            if (self.log.scene.state.round, self.log.ledger.last_turns.get(one.id)) != turn:
                return
            if not (is_waited_on(self.log, one.id) or self.log.scene.state.combatants[one.id].acting):
                return
            self.take(one, self.aimed(move, one))

    def take(self, one: Combatant, intent: Intent) -> None:
        # The prose goes with the first step that everyone can see.
        prose, kept = (Prose(), self.prose) if one.hidden else (self.prose, Prose())
        try:
            # The first step copies the state, so that each `one` stays as the batch found it.
            self.log.append(Ask(intent, prose=prose), in_place=bool(self.log.appended))
        except Refusal as refusal:
            self.skipped.append(f"{one.name} left out a step: {refusal}")
        else:
            self.prose = kept
            self.attacked.update(intent.targets)


def play_batch(seat: Seat, turns: Sequence[Turns], prose: Prose, since: int | None, key: str) -> tuple[Step, list[str]]:
    """The first step, and a sentence for each that was left out."""
    skipped: list[str] = []

    def write(log: Log) -> None:
        batch = Batch(log, prose)
        checked = batch.check(turns, since)
        with log.one_post():
            batch.play_all(turns, checked)
            if not log.appended:
                raise Refusal(" ".join(batch.skipped))
            batch.narrate()
        skipped.extend(batch.skipped)

    return write_once(seat, key, write), skipped
