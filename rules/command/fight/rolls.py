"""A pair of dice: how big they are, which one counts, and what is added to it."""

from collections.abc import Sequence

from rules.command.behaviour import Which
from rules.command.fight.arena import Arena
from rules.command.fight.moves import Move
from rules.command.fight.state import Member
from rules.command.terms import CONDITIONS, DIE_SIZES, STATIC_CAP, STATS
from rules.common.lines import Die, Term
from rules.dice import Dice

SILENCED_DIE = 6
# For each stat, the condition that grows its die and the one that shrinks it.
GROWS = {stat: id for stat in STATS for id, each in CONDITIONS.items() if each.stat == stat and each.positive}
SHRINKS = {stat: id for stat in STATS for id, each in CONDITIONS.items() if each.stat == stat and not each.positive}


def sides_of(arena: Arena, one: Member, move: Move) -> int:
    kit, stat, held = arena.kit(one), move.stat, one.conditions
    if stat is None:
        return kit.fighter.provision_die
    steps = (GROWS[stat] in held) - (SHRINKS[stat] in held)
    sides = min(max(kit.dice[stat] + 2 * steps, DIE_SIZES[0]), DIE_SIZES[-1])
    if one.npc and move.kind == "command" and "silence" in held:
        return min(sides, SILENCED_DIE)
    return sides


def is_weakened(one: Member, move: Move) -> bool:
    return move.plan.damage is not None and "weaken" in one.conditions


class Roll:
    """It remembers which of its dice were used, for the log."""

    __slots__ = ("dropped", "faces", "sides", "used", "weakened")

    def __init__(self, dice: Dice, sides: int, weakened: bool = False) -> None:
        self.sides = sides
        self.faces = [dice.roll(sides), dice.roll(sides)]
        self.weakened = weakened
        self.used = ""
        self.dropped: tuple[Die, ...] = ()

    def take(self, which: Which) -> Term:
        if which == "HR" and not self.weakened:
            self.used += "H"
            return Term(max(self.faces), "HR")
        self.used += "L"
        return Term(min(self.faces), "LR" if which == "LR" else "LR (Weaken)")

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
        if key.startswith(kind):
            amount = int(key.removeprefix(kind))
            terms.append(Term(amount, "bonus" if amount > 0 else "penalty"))
    return (*terms, *styled)


def capped(terms: tuple[Term, ...]) -> tuple[Term, ...]:
    over = sum_of(terms) - STATIC_CAP
    return (*terms, Term(-over, f"over the +{STATIC_CAP} cap")) if over > 0 else terms


def sum_of(terms: Sequence[Term]) -> int:
    total = 0
    for term in terms:
        total += term.value
    return total


def total_of(terms: Sequence[Term]) -> int:
    return max(0, sum_of(terms))
