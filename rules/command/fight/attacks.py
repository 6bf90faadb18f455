"""What an incoming attack comes to, and what Guard and Shell make of it. Nothing here changes the fight."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from rules.command.editions import Edition
from rules.command.fight.affinities import SIGNS, affinity, nullifies
from rules.command.fight.arena import Arena
from rules.command.fight.rolls import capped, capped_sum, sum_of
from rules.command.fight.state import Attack, Member
from rules.command.terms import Action
from rules.common.lines import Term
from rules.common.state import GM, Viewer

GuardChoice = Literal["default", "hold", "spend"]


class Blow(Struct, frozen=True):
    """Where an attack's damage goes. The buffer is Shell and a style's shield together."""

    lost: int
    guard: int
    buffer: int
    # What a Breach that wears Guard down took off first.
    worn_guard: int
    worn_buffer: int
    stripped: bool
    held_back: bool


HARMLESS = Blow(0, 0, 0, 0, 0, stripped=False, held_back=False)


def static_terms(modifiers: tuple[Term, ...], cap: int, taken: Sequence[Term] = ()) -> tuple[Term, ...]:
    """`taken` come from the target's side. Those that add share the roll's cap; those that protect come off after."""
    if not taken:
        return capped(modifiers, cap) if modifiers else ()
    adding = tuple(term for term in taken if term.value > 0)
    return capped(modifiers + adding, cap) + tuple(term for term in taken if term.value < 0)


def plain_terms(attack: Attack, cap: int, taken: Sequence[Term] = ()) -> tuple[Term, ...]:
    """Its amount before the target's affinity."""
    if attack.die is None:
        return ()
    terms = (attack.die, *static_terms(attack.modifiers, cap, taken)) if attack.modifiers or taken else (attack.die,)
    if attack.breach:
        terms += (Term(attack.breach, "Breach"),)
    if attack.cover:
        terms += (Term(-attack.cover, "Cover"),)
    return terms


def plain_amount(attack: Attack, cap: int, taken: Sequence[Term] = ()) -> int:
    """The sum of its plain terms, which everyone who might answer it asks for until it lands."""
    if attack.die is None or attack.breach or attack.cover or taken:
        return sum_of(plain_terms(attack, cap, taken))
    return attack.die.value + (capped_sum(attack.modifiers, cap) if attack.modifiers else 0)


def element_shift(arena: Arena, one: Member, element: str | None, viewer: Viewer = GM) -> int:
    return arena.edition.affinity * SIGNS[affinity(arena, one, element, viewer)] if element else 0


def amount_of(arena: Arena, one: Member, attack: Attack, viewer: Viewer = GM) -> int:
    """What a Dodge must beat."""
    amount = plain_amount(attack, arena.edition.modifier_cap)
    if attack.element:
        amount += element_shift(arena, one, attack.element, viewer)
    return amount if amount > 0 else 0


def wears_guard(edition: Edition, action: Action | None) -> bool:
    return action == "breach" and edition.breach == "wears_guard"


@lru_cache(maxsize=8192)
def weigh(plain: int, shift: int, guard: int, buffer: int, wear: int, strips: bool, choice: GuardChoice) -> Blow:
    """`shift` is the target's affinity, which is lost with the element if Guard `strips` it."""
    worn_guard = min(guard, wear)
    worn_buffer = min(buffer, wear - worn_guard)
    guard, buffer = guard - worn_guard, buffer - worn_buffer
    unguarded = max(0, plain + shift)
    guarded = max(0, plain) if strips else unguarded
    meets = guard > 0 and (unguarded > 0 or (choice == "spend" and guarded > 0))
    costs_more = max(0, guarded - guard - buffer) > max(0, unguarded - buffer)
    spends = meets and (choice == "spend" or (choice == "default" and not costs_more))
    amount = guarded if spends else unguarded
    from_guard = min(guard, amount) if spends else 0
    from_buffer = min(buffer, amount - from_guard)
    lost = amount - from_guard - from_buffer
    return Blow(lost, from_guard, from_buffer, worn_guard, worn_buffer, spends and strips, meets and not spends)


def blow_of(
    arena: Arena, one: Member, attack: Attack, plain: int, choice: GuardChoice = "default", viewer: Viewer = GM
) -> Blow:
    if attack.element and nullifies(arena, one, attack.element, viewer):
        return HARMLESS
    edition = arena.edition
    return weigh(
        plain,
        element_shift(arena, one, attack.element, viewer) if attack.element else 0,
        0 if attack.pierces else one.guard,
        one.shell + one.shield,
        attack.die.value if attack.die and wears_guard(edition, attack.action) else 0,
        edition.guard_strips and attack.breach is None,
        choice,
    )


def why_not_dodged(edition: Edition, attack: Attack) -> str:
    if attack.die is None:
        return "Only an attack that deals damage can be dodged."
    if not attack.dodgeable:
        return f"{attack.name} cannot be dodged."
    return why_evades(edition, attack.action, "dodge", "dodged")


def why_not_covered(edition: Edition, attack: Attack) -> str:
    if attack.die is None and not edition.covers_harmless_attacks:
        return "In this edition, only an attack that deals damage can be Covered."
    return why_evades(edition, attack.action, "cover", "Covered")


def why_evades(edition: Edition, action: Action | None, answer: Action, answered: str) -> str:
    return f"A Raid cannot be {answered}." if action == "raid" and answer in edition.raid_evades else ""


def is_due(one: Member, attack: Attack) -> bool:
    """Whether its turn in progress settles it, or else the turn that it is about to begin."""
    return attack.due or not one.acting


def must_settle(one: Member) -> bool:
    for attack in one.incoming:  # noqa: SIM110 - asked for each move, where `any` takes twice as long
        if attack.cover is None and is_due(one, attack):
            return True
    return False
