"""Turns that the site plays for someone who is away or late, and the reminder before."""

import dataclasses
from collections.abc import Collection, Iterator
from typing import Any

from msgspec.structs import replace

from accounts.notices.delivery import notify
from accounts.notices.kinds import Kind
from combat.automation.access import eyes_of, tactics_at
from combat.automation.models import DEADLINE
from combat.automation.notices.recipients import readers_of, runners
from combat.automation.standing_orders import orders_of
from combat.ledger import Ledger, Wait, stamp
from combat.log import Ask, Log
from combat.timers import timers
from rules import engine
from rules.common import order
from rules.common.intents import Call, EndTurn, Intent
from rules.common.state import Scene, State
from rules.dice import Dice, ReusedDice
from rules.problems import Refusal
from rules.tactics import MOST_STEPS, FixedDice, tactics_of

LATE = {
    "turn": "{}'s turn was played for you",
    "roll": "{}'s roll was made for you",
    "post": "the story goes on without {}'s post",
}


class KnockOut(Exception):
    """The step could put out one whom it must spare. Its argument is that one's name."""


def without_triggers(scene: Scene[Any]) -> Scene[Any]:
    """For trying a step on a player's behalf: what they are told of the trial must give no trigger away."""
    return Scene(replace(scene.state, triggers=[]), scene.sheets) if scene.state.triggers else scene


def append_gently(log: Log, ask: Ask, spared: Collection[str]) -> bool:
    """Append a step unless it could put one of these out. True if it ended a turn.

    The extremes are tried with throwaway dice first, so that whether it is played does not hang on a real roll.
    """
    log.refuse_if_full(ask.intent)
    scene = log.scene if log.viewer.gm else without_triggers(log.scene)
    tactics, before = tactics_of(log.game), scene.state.combatants
    standing = [id for id in spared if tactics and not tactics.is_out(before[id])]
    # One that is out already can still be made to fall, as by bleeding.
    conscious = [id for id in spared if not before[id].down]
    for dice in (FixedDice(), FixedDice(high=True), ask.dice):
        play = engine.apply(log.game, scene, ask.intent, dice, log.viewer)
        for id in conscious:
            one = play.state.combatants[id]
            if one.down or (tactics and id in standing and tactics.is_out(one)):
                raise KnockOut(one.name)
    step = log.append(dataclasses.replace(ask, dice=ReusedDice(ask.dice.faces)))
    return log.ledger.last_turns.get(step.actor) == step.seq


def players_characters(ledger: Ledger, state: State[Any]) -> list[str]:
    """A sheet that the GM typed in and handed to one of the heroes counts; an enemy that was handed over does not."""
    return [one.id for one in state.present() if not one.npc or (one.id in ledger.players and one.side == "heroes")]


def is_waited_on(log: Log, actor: str) -> bool:
    """For its turn, and not merely for a roll or a post."""
    one = log.scene.state.combatants.get(actor)
    return log.game.fights.has_turns and one is not None and order.is_waited_on(log.scene.state, one)


def allowed(log: Log, intent: Intent) -> bool:
    try:
        log.refuse_if_full(intent)
        engine.apply(log.game, log.scene, intent, FixedDice(), log.viewer)
    except Refusal:
        return False
    return True


def turn_steps(log: Log, actor: str) -> Iterator[Intent]:
    tactics, orders = tactics_at(log.encounter), orders_of(log.encounter, actor)
    for left in reversed(range(MOST_STEPS)):
        intent = tactics.next_step(log.scene, actor, orders if left else (), eyes_of(log.ledger, actor))
        yield intent if allowed(log, intent) else EndTurn(actor=actor)
        if not is_waited_on(log, actor):
            return


def answer_steps(log: Log, actor: str) -> Iterator[Intent]:
    """Outside its turn: the rolls that it was asked for are made. Nobody can write its post, so that is passed over."""
    fights = log.game.fights
    while not is_waited_on(log, actor) and any(one.id == actor for one in fights.waiting_on(log.scene.state)):
        yield fights.answer_for(log.scene, log.scene.state.combatants[actor]) or Call(targets=(actor,), withdraw=True)


def play_by_orders(log: Log, wait: Wait, manner: str) -> bool:
    """False if it stopped for the GM. What was played before that stands."""
    spared, is_turn = players_characters(log.ledger, log.scene.state), is_waited_on(log, wait.id)
    for taken, intent in enumerate((turn_steps if is_turn else answer_steps)(log, wait.id), 1):
        try:
            if append_gently(log, Ask(intent, Dice(), manner=manner), spared) and is_turn:
                return True
        except KnockOut as fall:
            halt(log, wait, f"playing on could knock {fall} out")
            return False
        except Refusal as refusal:
            halt(log, wait, f"the rules say “{str(refusal).rstrip('.')}”")
            return False
        if taken == MOST_STEPS:
            halt(log, wait, "it would not come to an end")
            return False
    return True


def halt(log: Log, wait: Wait, why: str) -> None:
    ledger = log.ledger
    ledger.halted = ledger.still_waited_on(ledger.halted) | {wait.id: log.touch()}
    ledger.why_halted = ledger.still_waited_on(ledger.why_halted) | {wait.id: why}


def play_late_turn(log: Log, wait: Wait) -> None:
    encounter = log.encounter
    if play_by_orders(log, wait, DEADLINE) and wait.id in log.ledger.players:
        text = f"Time ran out in {encounter.title}, so {LATE[wait.why].format(wait.name)}."
        users = runners(readers_of(encounter), log.ledger, [wait.id])
        topic, headline = f"late/{encounter.id}/{wait.id}", f"Your time ran out in {encounter.title}."
        notify(users, text, encounter.get_absolute_url(), topic=topic, kind=Kind.REMINDER, headline=headline)


def remind(log: Log) -> None:
    """Everyone whose reminder is due. Their notices follow from the ledger."""
    ledger, now = log.ledger, stamp()
    ringing = [timer.wait.id for timer in timers(ledger) if 0 < timer.reminder <= now]
    ledger.reminded = ledger.still_waited_on(ledger.reminded) | dict.fromkeys(ringing, log.touch())
