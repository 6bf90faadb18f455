"""Which commands can come back, and bringing one back."""

from collections.abc import Sequence

from rules.command.fight.arena import Arena, Fight, Happening
from rules.command.fight.events import Cooled, Readied
from rules.command.fight.rolls import total_of
from rules.command.fight.state import Member, Turn
from rules.common.lines import Term
from rules.common.state import GM, Viewer
from rules.names import named


def is_secret(one: Member, command: str) -> bool:
    return one.npc and command not in one.known_commands


def dice_count(arena: Arena, one: Member) -> int:
    """How many dice its cooldown roll takes the best of. With none, it misses the roll."""
    held, conditions = one.conditions, arena.edition.conditions
    if not held:
        return 1
    if conditions.skipping_cooldown.first_in(held):
        return 0
    return 2 if conditions.rolling_cooldown_twice.first_in(held) else 1


def has_used(turn: Turn, command: str) -> bool:
    for taken in turn.actions:
        if taken.command == command:
            return True
    return turn.using == command


def waiting(arena: Arena, one: Member, viewer: Viewer = GM) -> list[str]:
    """The cooling commands that it did not use this turn, costliest first."""
    if not one.cooling:
        return []
    deck, knows, names = arena.deck(one), viewer.knows(one), []
    for name in one.cooling:
        if name in deck and not (one.turn and has_used(one.turn, name)) and (knows or not is_secret(one, name)):
            names.append(name)
    return sorted(names, key=arena.kit(one).cp, reverse=True) if len(names) > 1 else names


def cheapest(arena: Arena, one: Member, viewer: Viewer = GM) -> int | None:
    """The least roll that would bring something back."""
    names = waiting(arena, one, viewer)
    return arena.kit(one).cp(names[-1]) if names else None


def bring_back(fight: Fight, one: Member, terms: tuple[Term, ...], prefer: Sequence[str], cause: str = "") -> None:
    """The first preferred command that the roll pays for, or else the costliest."""
    total, kit = total_of(terms), fight.kit(one)
    eligible = [name for name in waiting(fight, one) if kit.cp(name) <= total]
    if eligible:
        preferred = [name for typed in prefer if (name := named(typed, eligible))] if prefer else ()
        ready(fight, one, (preferred or eligible)[0], cause, terms)
    else:
        fight.tell(Readied(subject=one.id, cause=cause, terms=terms))


def cool(fight: Fight, one: Member, name: str, cause: str) -> None:
    one.cooling.append(name)
    fight.tell(Cooled(subject=one.id, name=name, cause=cause, audience=(one.id,) if is_secret(one, name) else None))


def ready(fight: Fight, one: Member, name: str, cause: str, terms: tuple[Term, ...] = ()) -> None:
    one.cooling.remove(name)
    fight.note(Happening("readied", one))
    fight.tell(Readied(subject=one.id, name=name, secret=is_secret(one, name), cause=cause, terms=terms))
