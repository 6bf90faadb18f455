"""Clearing the stage between fights."""

from combat.log import Ask, Log
from rules.common.intents import Leave
from rules.problems import Refusal


def clear_fallen(log: Log) -> None:
    """Every NPC that is down leaves, in one post."""
    log.seat.require_gm()
    fallen = [one.id for one in log.scene.state.present() if one.npc and one.down]
    if not fallen:
        raise Refusal("No fallen NPC is on the board.")
    with log.one_post():
        for id in fallen:
            log.append(Ask(Leave(actor=id)))
