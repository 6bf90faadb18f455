"""Turns that the site plays for someone who is away or late, and the reminder before."""

from collections.abc import Collection
from typing import Any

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
from rules.common.events import TurnEnded
from rules.common.intents import EndTurn, Intent
from rules.common.state import State
from rules.dice import Dice
from rules.problems import Refusal
from rules.tactics import MOST_STEPS, FixedDice


class KnockOut(Exception):
    """The step could put out one whom it must spare. Its argument is that one's name."""


def append_gently(log: Log, ask: Ask, spared: Collection[str]) -> bool:
    """Append a step unless it could put one of these out. True if it ended a turn.

    The extremes are tried with throwaway dice first, so that whether it is played does not hang on a real roll.
    """
    log.refuse_if_full(ask.intent)
    tactics, before = tactics_at(log.encounter), log.scene.state.combatants
    standing = [id for id in spared if not tactics.is_out(before[id])]
    # One that is out already can still be made to fall, as by bleeding.
    conscious = [id for id in spared if not before[id].down]
    for dice in (FixedDice(), FixedDice(high=True), ask.dice):
        play = engine.apply(log.game, log.scene, ask.intent, dice, log.viewer)
        for id in conscious:
            one = play.state.combatants[id]
            if one.down or (id in standing and tactics.is_out(one)):
                raise KnockOut(one.name)
    log.record(ask, play.state, play.events, ask.dice.faces, play.outcome)
    return any(type(event) is TurnEnded and event.subject == ask.intent.actor for event in play.events)


def players_characters(ledger: Ledger, state: State[Any]) -> list[str]:
    """A sheet that the GM typed in and handed to one of the heroes counts; an enemy that was handed over does not."""
    return [one.id for one in state.present() if not one.npc or (one.id in ledger.players and one.side == "heroes")]


def is_waited_on(log: Log, actor: str) -> bool:
    return any(one.id == actor for one in log.game.fights.waiting_on(log.scene.state))


def allowed(log: Log, intent: Intent) -> bool:
    try:
        log.refuse_if_full(intent)
        engine.apply(log.game, log.scene, intent, FixedDice(), log.viewer)
    except Refusal:
        return False
    return True


def play_by_orders(log: Log, wait: Wait, manner: str) -> bool:
    """False if it stopped for the GM. What was played before that stands."""
    tactics, orders = tactics_at(log.encounter), orders_of(log.encounter, wait.id)
    eyes, spared = eyes_of(log.ledger, wait.id), players_characters(log.ledger, log.scene.state)
    for left in reversed(range(MOST_STEPS)):
        intent = tactics.next_step(log.scene, wait.id, orders if left else (), eyes)
        if not allowed(log, intent):
            intent = EndTurn(actor=wait.id)
        try:
            if append_gently(log, Ask(intent, Dice(), manner=manner), spared) or not is_waited_on(log, wait.id):
                return True
        except KnockOut as fall:
            halt(log, wait, f"playing on could knock {fall} out")
            return False
        except Refusal as refusal:
            halt(log, wait, f"the rules say “{str(refusal).rstrip('.')}”")
            return False
    halt(log, wait, "it would not come to an end")
    return False


def halt(log: Log, wait: Wait, why: str) -> None:
    ledger = log.ledger
    ledger.halted = ledger.still_waited_on(ledger.halted) | {wait.id: log.touch()}
    ledger.why_halted = ledger.still_waited_on(ledger.why_halted) | {wait.id: why}


def play_late_turn(log: Log, wait: Wait) -> None:
    encounter = log.encounter
    if play_by_orders(log, wait, DEADLINE) and wait.id in log.ledger.players:
        text = f"Time ran out in {encounter.title}, so {wait.name}'s turn was played for you."
        users = runners(readers_of(encounter), log.ledger, [wait.id])
        topic, headline = f"late/{encounter.id}/{wait.id}", f"A turn in {encounter.title} was played for you."
        notify(users, text, encounter.get_absolute_url(), topic=topic, kind=Kind.REMINDER, headline=headline)


def remind(log: Log) -> None:
    """Everyone whose reminder is due. Their notices follow from the ledger."""
    ledger, now = log.ledger, stamp()
    ringing = [timer.wait.id for timer in timers(ledger) if 0 < timer.reminder <= now]
    ledger.reminded = ledger.still_waited_on(ledger.reminded) | dict.fromkeys(ringing, log.touch())
