"""Setting many things by hand at once, as one post."""

from collections.abc import Sequence

from combat.access import Seat
from combat.log import Ask, Log, write_once
from combat.models import Step
from combat.prose import Prose
from combat.workload import Workload
from rules.common.intents import Adjust, Intent, Post, SetRound, StartFight
from rules.problems import Refusal

MOST_CHANGES = 500


def save_grid(seat: Seat, changes: Sequence[Intent], prose: Prose, key: str) -> Step:
    """All of the changes are made, or none is."""
    seat.require_gm()
    if not changes:
        raise Refusal("Nothing was changed.")
    if len(changes) > MOST_CHANGES:
        raise Refusal(f"One post holds at most {MOST_CHANGES} changes. Save some of them first.", "steps")
    if other := next((each for each in changes if not isinstance(each, Adjust | SetRound | StartFight)), None):
        raise Refusal(f"The grid takes adjust, round and start_fight, and not “{other.do}”.", "steps")

    def write(log: Log) -> None:
        workload = Workload()
        with log.one_post():
            if prose.text:
                log.append(Ask(Post(), prose=prose))
            for change in changes:
                if workload.is_too_much(log, share=2):
                    raise Refusal("This is too much for one post. Save some of the changes first.", "steps")
                append_change(log, change)

    return write_once(seat, key, write)


def append_change(log: Log, change: Intent) -> None:
    """Among so many, a refusal must say whom it is about."""
    if change.targets and all(has_just_left(log, id) for id in change.targets):
        return
    try:
        log.append(Ask(change), in_place=True)
    except Refusal as refusal:
        one = log.scene.state.combatants.get(change.targets[0]) if change.targets else None
        if one is None or one.name in str(refusal):
            raise
        raise Refusal(f"{one.name}: {refusal}") from refusal


def has_just_left(log: Log, id: str) -> bool:
    """Sent away by a trigger that an earlier change set off."""
    before = log.found.state.combatants.get(id)
    return bool(before and not before.left and log.scene.state.combatants[id].left)
