"""A pair of dice: how big they are, which one counts, and what is added to it."""

import re
from collections.abc import Sequence

from rules.command.behaviour import HighOrLow
from rules.command.conditions import Condition
from rules.command.fight.arena import Arena
from rules.command.fight.moves import Move
from rules.command.fight.state import Member
from rules.command.terms import DIE_SIZES, Stat
from rules.common.lines import Die, Term
from rules.dice import Dice

# How a timed modifier's key ends, after the kind of roll: "dodge+2".
SIGNED = re.compile(r"[+-]\d+")


def stat_die(arena: Arena, one: Member, stat: Stat) -> int:
    """As it stands, with the conditions that grow or shrink it."""
    sides, conditions = arena.kit(one).dice[stat], arena.edition.conditions
    for key in one.conditions:
        sides += 2 * ((key in conditions.growing[stat]) - (key in conditions.shrinking[stat]))
    return min(max(sides, DIE_SIZES[0]), DIE_SIZES[-1])


def sides_of(arena: Arena, one: Member, move: Move) -> int:
    held, conditions = one.conditions, arena.edition.conditions
    if move.stat is None:
        return arena.kit(one).fighter.provision_die
    sides = stat_die(arena, one, move.stat)
    if held and one.npc and move.kind == "command":
        return min([sides, *(each.npc_die for id, each in conditions.limiting_npc_dice.items() if id in held)])
    return sides


def weakened_by(arena: Arena, one: Member, move: Move) -> Condition | None:
    if move.behaviour.damage is None or not one.conditions:
        return None
    return arena.edition.conditions.weakening.first_in(one.conditions)


class Roll:
    """It remembers which of its dice were used, for the log."""

    __slots__ = ("dropped", "faces", "sides", "used", "weakened")

    def __init__(self, dice: Dice, sides: int, weakened: Condition | None = None) -> None:
        self.sides = sides
        self.faces = [dice.roll(sides), dice.roll(sides)]
        self.weakened = weakened
        self.used = ""
        self.dropped: tuple[Die, ...] = ()

    def take(self, which: HighOrLow) -> Term:
        if which == "HR" and not self.weakened:
            self.used += "H"
            return Term(max(self.faces), "HR")
        self.used += "L"
        return Term(min(self.faces), f"LR ({self.weakened.name})" if self.weakened and which == "HR" else "LR")

    def reroll_low(self, dice: Dice) -> None:
        low = min(self.faces)
        self.faces.remove(low)
        self.faces.append(dice.roll(self.sides))
        self.dropped += (Die(self.sides, low, False, "rerolled"),)

    def shown(self) -> tuple[Die, ...]:
        first, second = self.faces
        high = Die(self.sides, max(first, second), "H" in self.used, "HR")
        low = Die(self.sides, min(first, second), "L" in self.used, "LR")
        return (*self.dropped, high, low) if first >= second else (*self.dropped, low, high)


def modifiers(one: Member, kind: str, bonus: int = 0, styled: Sequence[Term] = ()) -> tuple[Term, ...]:
    """The static modifiers to one kind of roll: the move's own, timed ones, and those from style rules."""
    terms = [Term(bonus)] if bonus else []
    for key in one.conditions:
        if key.startswith(kind) and SIGNED.fullmatch(key, len(kind)):
            amount = int(key.removeprefix(kind))
            terms.append(Term(amount, "bonus" if amount > 0 else "penalty"))
    return (*terms, *styled)


def capped(terms: tuple[Term, ...], cap: int) -> tuple[Term, ...]:
    over = sum_of(terms) - cap
    return (*terms, Term(-over, f"over the +{cap} cap")) if over > 0 else terms


def sum_of(terms: Sequence[Term]) -> int:
    total = 0
    for term in terms:
        total += term.value
    return total


def total_of(terms: Sequence[Term]) -> int:
    return max(0, sum_of(terms))
