"""What each combatant has done in this fight, for the rules that ask."""

from collections.abc import Sequence

from rules.command.fight.arena import Arena, Fight
from rules.command.fight.moves import Move
from rules.command.fight.state import Member, Past
from rules.command.style_language import Earlier
from rules.names import key

# For each combatant. A repeat takes the place of its earlier entry, so only a long fight in a crowd forgets anything.
MOST_KEPT = 60
# An attack has landed or been dodged, which may be long after it was made.
SETTLED = "settled"


def is_kept(fight: Fight) -> bool:
    """It is stored with every step, so a fight that has no use for it keeps none."""
    return fight.needs.history and fight.state.fighting


def record(arena: Arena, one: Member, move: Move, did: str, target: str = "") -> None:
    done = (did, target, move.name, move.element or "")
    others = [each for each in one.history if (each.did, each.target, each.name, each.element) != done]
    one.history = [*others[1 - MOST_KEPT :], Past(*done, move.action_kinds, arena.state.round)]


def record_action(
    arena: Arena, one: Member, move: Move, foes: Sequence[Member], friends: Sequence[Member], covered: Member | None
) -> None:
    behaviour = move.behaviour
    helps = [did for did, does in (("healed", behaviour.healing), ("empowered", behaviour.empowers)) if does]
    done = [("attacked", each) for each in foes] + [(did, each) for each in friends for did in helps or ["acted"]]
    for did, target in [*done, *[("covered", covered)] * bool(covered)] or [("acted", None)]:
        record(arena, one, move, did, target.id if target else "")


def record_attack(arena: Arena, attacker: Member, move: Move, target: Member, landed: bool) -> None:
    record(arena, attacker, move, "hit" if landed else SETTLED, target.id)


def last_helped(arena: Arena, one: Member, did: str) -> list[Member]:
    """The other ally whom it last healed or Covered."""
    targets = (arena.state.combatants[each.target] for each in reversed(one.history) if each.did == did)
    return [each for each in targets if each.id != one.id and each.side == one.side][:1]


def is_like(past: Past, test: Earlier, move: Move | None, round: int, is_settling: bool) -> bool:
    """All but who did it, and to whom. An attack that `is_settling` was made already, so only settled ones count."""
    results = ("hit", SETTLED)
    if test.did == "hit":
        did = past.did == "hit"
    elif is_settling and test.did in ("attacked", "acted"):
        did = past.did in results or (test.did == "acted" and past.did != "attacked")
    else:
        did = past.did not in results and test.did in ("acted", past.did)
    alike = test.alike == "any" or (
        move is not None
        and (past.element == move.element if test.alike == "element" else key(past.name) == key(move.name))
    )
    return (
        did
        and alike
        and (test.span == "fight" or past.round >= round - (test.span == "two_rounds"))
        and (not test.actions or any(kind in past.action_kinds for kind in test.actions))
        and (not test.elements or past.element in test.elements)
    )
