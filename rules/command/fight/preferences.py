"""Catching a slip in an order of preference, which would otherwise pass in silence."""

from collections.abc import Sequence

from rules.command.fight.arena import Fight
from rules.command.fight.conditions import is_called
from rules.command.fight.state import Member
from rules.names import named
from rules.problems import Refusal


def check_preferences(fight: Fight, concerned: Sequence[Member], prefer: Sequence[str]) -> None:
    # Refusing a name would tell a player which commands an NPC ally lacks.
    if not all(fight.play.by.knows(one) for one in concerned):
        return
    commands = [name for one in concerned for name in fight.kit(one).commands]
    held = [each.status for one in concerned for each in one.conditions.values()]
    for name in prefer:
        standard = fight.edition.term_id(name) in fight.edition.conditions
        if not (standard or named(name, commands) or any(is_called(fight, each, name) for each in held)):
            raise Refusal(f"“{name}” is neither a command nor a condition here.", "prefer")
