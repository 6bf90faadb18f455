"""The steps that a plan or a batch holds: reading them, and naming them."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from combat.access import Seat
from combat.automation.access import tactics_at
from combat.automation.models import Plan
from rules import engine
from rules.common.intents import Intent
from rules.common.lines import spell_list
from rules.common.menu import Option
from rules.problems import Refusal
from rules.storage import plain
from rules.tactics import MOST_STEPS, name_in

# Each may need an opening before it, and the turn has to end.
MOST_MOVES = MOST_STEPS // 2


def as_moves(seat: Seat, actor: str, intents: Iterable[Intent]) -> list[Intent]:
    tactics = tactics_at(seat.encounter)
    moves: list[Intent] = []
    for intent in intents:
        if not tactics.is_move(intent):
            raise Refusal(f"“{intent.do}” cannot be set out beforehand. The turn opens and ends by itself.", "steps")
        if len(moves) == MOST_MOVES:
            raise Refusal(f"A turn that is set out beforehand has at most {MOST_MOVES} steps.", "steps")
        moves.append(replace(intent, actor=actor))
    return moves


def stored_steps(plan: Plan) -> list[dict[str, Any]]:
    """The one reader of a plan's JSON."""
    return msgspec.json.decode(plan.steps, type=list[dict[str, Any]])


def read_moves(seat: Seat, actor: str, steps: Iterable[dict[str, Any]]) -> list[Intent]:
    return as_moves(seat, actor, (engine.read_intent(seat.encounter.game, step) for step in steps))


def comes_from(intent: Intent, option: Option) -> bool:
    return type(intent) is type(option.intent) and plain(option.intent).items() <= plain(intent).items()


def label_of(option: Option) -> str:
    return f"{option.label}: {option.detail}" if option.answers and option.detail else option.label


def name_move(intent: Intent, options: Iterable[Option]) -> str:
    """By the option that fixes most of it."""
    sources = [option for option in options if comes_from(intent, option)]
    if sources:
        return label_of(max(sources, key=lambda option: len(plain(option.intent))))
    return getattr(intent, "name", "") or intent.do.capitalize()


def word_move(seat: Seat, intent: Intent, options: Iterable[Option]) -> str:
    targets = spell_list(name_in(seat.scene, id, seat.viewer) for id in intent.targets)
    return name_move(intent, options) + (f" → {targets}" if targets else "")
