"""Losing and recovering HP, knock-out and revival."""

from rules.command.fight import conditions
from rules.command.fight.affinities import nullifies, show_affinity
from rules.command.fight.arena import Fight, Happening
from rules.command.fight.attacks import element_shift
from rules.command.fight.events import Fell, Nullified, PhoenixRose, Revived, Unaffected
from rules.command.fight.rolls import Roll, modifiers, total_of
from rules.command.fight.state import Held, Member
from rules.command.provisions import PHOENIX_BONUS
from rules.common import order
from rules.common.events import Harmed, Healed, TurnEnded
from rules.common.lines import Term

Terms = tuple[Term, ...]


def lose_hp(fight: Fight, one: Member, harm: Harmed) -> bool:
    """Nothing absorbs this. True if it reached 0 HP, even if a Phoenix Down then raised it."""
    one.hp = max(0, one.hp - harm.amount)
    harm.subject, harm.hp = one.id, one.hp
    fight.tell(harm)
    phoenix, by = one.conditions.get(conditions.PHOENIX.key), fight.play.by
    if phoenix and not (by.sees(one) and by.knows(one)):
        # Whether it fires or not, a refusal of the count of dice would tell which.
        fight.dice.relax()
    if harm.amount:
        fight.note(Happening("hurt", one, harm.other, harm.amount))
    if one.hp:
        return False
    fight.note(Happening("falls", one, harm.other, fell_with=one.conditions))
    if phoenix:
        rise(fight, one, phoenix)
    else:
        knock_out(fight, one)
    return True


def take_damage(fight: Fight, one: Member, terms: Terms, cause: str, by: str = "") -> None:
    """Damage that is no attack: it lands at once, less a standing Guard or Shell."""
    amount = total_of(terms)
    guarded = min(one.guard, amount)
    one.guard -= guarded
    absorbed = ((Term(-guarded, "Guard"),) if guarded else ()) + drain_buffers(one, amount - guarded)
    lost = amount + sum(term.value for term in absorbed)
    lose_hp(fight, one, Harmed(other=by, amount=lost, cause=cause, terms=terms + absorbed, prevented=amount - lost))


def take_elemental_damage(fight: Fight, one: Member, amount: int, element: str, cause: str, by: str) -> None:
    """The same, but it meets the affinities of the one who takes it."""
    if nullifies(fight, one, element):
        shrug_off(fight, one, element, (Term(amount),), cause, by)
    else:
        take_damage(fight, one, (Term(amount, element.title()), *affinity_terms(fight, one, element)), cause, by)


def shrug_off(fight: Fight, one: Member, element: str, terms: Terms, cause: str, by: str) -> None:
    """For damage of an element that it is immune to, or absorbs."""
    found = show_affinity(fight, one, element)
    fight.tell(Nullified(subject=one.id, other=by, name=cause, element=element, affinity=found))
    if found == "absorbs" and terms:
        heal(fight, one, terms, cause, by)


def affinity_terms(fight: Fight, one: Member, element: str) -> Terms:
    """What a weakness or a resistance adds to damage, which makes it known."""
    if not (shift := element_shift(fight, one, element)):
        return ()
    found = show_affinity(fight, one, element)
    return (Term(shift, f"{'weak to' if found == 'weak' else found} {element.title()}"),)


def drain_buffers(one: Member, amount: int) -> Terms:
    """Take what they can of it from Shell, then from a style's shield."""
    if not (one.shell or one.shield):
        return ()
    shell = min(one.shell, amount)
    shield = min(one.shield, amount - shell)
    one.shell -= shell
    one.shield -= shield
    return tuple(Term(-taken, label) for taken, label in ((shell, "Shell"), (shield, "shield")) if taken)


def heal(fight: Fight, one: Member, terms: Terms, cause: str, by: str = "") -> None:
    if reversal := fight.healing_reversed_by(one):
        take_damage(fight, one, terms, f"{cause} ({reversal.name})", by)
    elif one.down and not fight.state.settings.revival:
        fight.tell(Unaffected(subject=one.id))
    else:
        if one.conditions or one.auras:
            terms += modifiers(one, "received", None, styled=conditions.use_up(fight, one, "received"))
        recover(fight, one, terms, cause, by)


def recover(fight: Fight, one: Member, terms: Terms, cause: str, by: str) -> None:
    amount = total_of(terms)
    hp = min(fight.kit(one).fighter.hp, one.hp + amount)
    fight.tell(Healed(subject=one.id, other=by, amount=amount, gained=hp - one.hp, hp=hp, cause=cause, terms=terms))
    # All of it counts for an NPC, or a rule's answer would show how much HP it was missing.
    if counted := amount if one.npc else hp - one.hp:
        fight.note(Happening("healed", one, by, counted))
    raise_hp(fight, one, hp, by)


def raise_hp(fight: Fight, one: Member, hp: int, by: str = "") -> None:
    one.hp = hp
    if one.down and hp:
        one.down = False
        fight.tell(Revived(subject=one.id))
        fight.note(Happening("revived", one, by))


def rise(fight: Fight, one: Member, phoenix: Held) -> None:
    lose_effects(fight, one)
    roll = Roll(fight.dice, phoenix.die or fight.kit(one).fighter.provision_die)
    terms = (roll.take("HR"), Term(PHOENIX_BONUS), *[Term(phoenix.bonus, "bonus")] * bool(phoenix.bonus))
    fight.tell(PhoenixRose(subject=one.id, dice=roll.shown()))
    recover(fight, one, terms, conditions.PHOENIX.name, phoenix.by)
    fight.note(Happening("revived", one, phoenix.by))


def knock_out(fight: Fight, one: Member) -> None:
    one.down = True
    one.incoming = []
    one.hold([])
    lose_effects(fight, one)
    fight.tell(Fell(subject=one.id))
    if one.acting:
        close_turn(fight, one)


def lose_effects(fight: Fight, one: Member) -> None:
    conditions.end_all(fight, one)
    one.guard = one.recoil = one.shell = one.shield = 0
    one.breach, one.shield_lasts = None, False
    if turn := one.turn:
        turn.guard = turn.recoil = turn.shell = 0


def close_turn(fight: Fight, one: Member) -> None:
    one.last_action_kinds = tuple(one.turn.action_kinds) if one.turn else ()
    one.attacked_last_turn = one.turn.attacked if one.turn else ()
    one.turn = None
    order.close_turn(fight.play, one)
    fight.tell(TurnEnded(subject=one.id))
