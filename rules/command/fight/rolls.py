"""A pair of dice: how big they are, which one counts, and what is added to it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rules.command.behaviour import HighOrLow
from rules.command.conditions import Condition
from rules.command.fight.arena import Arena
from rules.command.fight.moves import Move
from rules.command.fight.state import Member
from rules.command.style_language import MoveTest
from rules.command.terms import DIE_SIZES, Stat
from rules.common.lines import Die, Term
from rules.dice import Dice

# A timed modifier's key has the kind of roll and the amount, as in "dodge+2". With NEXT, it waits for one such roll.
NEXT = "next:"
MODIFIER = re.compile(rf"({NEXT})?([a-z]+)([+-]\d+)")


def stat_die(arena: Arena, one: Member, stat: Stat, steps: int = 0) -> int:
    """As it stands, with the conditions that grow or shrink it."""
    for key in one.conditions:
        steps += arena.edition.conditions.die_steps[stat].get(key, 0)
    return within_sizes(arena.kit(one).dice[stat] + 2 * steps)


def within_sizes(sides: int) -> int:
    return DIE_SIZES[0] if sides < DIE_SIZES[0] else DIE_SIZES[-1] if sides > DIE_SIZES[-1] else sides


def sides_of(arena: Arena, one: Member, move: Move) -> int:
    steps = move.die_steps + (sum_of(modifiers(one, "dice", move)) if one.auras or has_modifiers(one) else 0)
    if (stat := move.dice_of or move.stat) is None:
        return within_sizes(arena.kit(one).fighter.provision_die + 2 * steps)
    sides = stat_die(arena, one, stat, steps)
    if one.conditions and one.npc and move.kind == "command":
        for id, condition in arena.edition.conditions.limiting_npc_dice.items():
            if id in one.conditions:
                sides = min(sides, condition.npc_die)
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

    def high_and_low(self) -> tuple[int, int]:
        first, second = self.faces
        return (first, second) if first >= second else (second, first)

    def take(self, which: HighOrLow) -> Term:
        high, low = self.high_and_low()
        if which == "HR" and not self.weakened:
            self.used += "H"
            return Term(high, "HR")
        self.used += "L"
        return Term(low, f"LR ({self.weakened.name})" if self.weakened and which == "HR" else "LR")

    def reroll_low(self, dice: Dice) -> None:
        low = min(self.faces)
        self.faces.remove(low)
        self.faces.append(dice.roll(self.sides))
        self.dropped += (Die(self.sides, low, False, "rerolled"),)

    def add_die(self, dice: Dice) -> None:
        self.faces.append(dice.roll(self.sides))
        low = min(self.faces)
        self.faces.remove(low)
        self.dropped += (Die(self.sides, low, False, "dropped"),)

    def shown(self) -> tuple[Die, ...]:
        first, second = self.faces
        high, low = "H" in self.used, "L" in self.used
        if first >= second:
            return (*self.dropped, Die(self.sides, first, high, "HR"), Die(self.sides, second, low, "LR"))
        return (*self.dropped, Die(self.sides, first, low, "LR"), Die(self.sides, second, high, "HR"))


@lru_cache(maxsize=1024)
def modifier_in(key: str) -> tuple[str, int] | None:
    """The kind of roll and the amount, if that is a timed modifier's key."""
    found = MODIFIER.fullmatch(key)
    return (found[2], int(found[3])) if found else None


def is_for(roll: str, kind: str, move: Move | None) -> bool:
    """Whether a modifier to `roll` counts. "any" is an action's primary result."""
    return roll == kind or (roll == "any" and kind != "taken" and move is not None and move.rolls[:1] == (kind,))


def modifiers(
    one: Member, kind: str, move: Move | None, bonus: int = 0, styled: Sequence[Term] = ()
) -> tuple[Term, ...]:
    """The static modifiers to one kind of roll: the move's own, timed ones, auras, and those from style rules.

    For "taken", the move is the attacker's.
    """
    terms: tuple[Term, ...] = (Term(bonus),) if bonus else ()
    for key in one.conditions:
        if (found := modifier_in(key)) and is_for(found[0], kind, move):
            terms += (Term(found[1], "bonus" if found[1] > 0 else "penalty"),)
    for aura in one.auras:
        if is_for(aura.roll, kind, move) and passes(move, aura.ifs):
            terms += (Term(aura.amount, aura.name),)
    return (*terms, *styled) if styled else terms


def passes(move: Move | None, tests: Sequence[MoveTest]) -> bool:
    return all(bool(move and move.fits(test)) != test.negated for test in tests)


def waiting_for(one: Member, kind: str, move: Move | None) -> dict[str, int]:
    """By key, the amounts of those of its modifiers that this roll uses up."""
    waiting = {}
    for key in one.conditions:
        if (found := modifier_in(key)) and key.startswith(NEXT) and is_for(found[0], kind, move):
            waiting[key] = found[1]
    return waiting


def has_modifiers(one: Member) -> bool:
    for key in one.conditions:  # noqa: SIM110 - asked at each roll, where `any` takes twice as long
        if modifier_in(key):
            return True
    return False


def capped(terms: tuple[Term, ...], cap: int) -> tuple[Term, ...]:
    over = sum_of(terms) - cap if terms else 0
    return (*terms, Term(-over, f"over the +{cap} cap")) if over > 0 else terms


def capped_sum(terms: Sequence[Term], cap: int) -> int:
    """What `capped` comes to, for those who need no terms."""
    total = sum_of(terms)
    return total if total < cap else cap


def sum_of(terms: Sequence[Term]) -> int:
    total = 0
    for term in terms:
        total += term.value
    return total


def total_of(terms: Sequence[Term]) -> int:
    total = sum_of(terms)
    return total if total > 0 else 0
