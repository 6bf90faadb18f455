"""What an action does, once it is allowed and rolled."""

from collections.abc import Sequence

from msgspec import Struct

from rules.command.behaviour import HighOrLow
from rules.command.fight import conditions, cooldown, health, settlement
from rules.command.fight.aim import Aim
from rules.command.fight.arena import Fight, standing
from rules.command.fight.attacks import amount_of
from rules.command.fight.events import Answered, Braced, Camped, Covered
from rules.command.fight.moves import PHOENIX_DOWN, TENT, Move
from rules.command.fight.rolls import Roll, capped, capped_sum, modifiers, sum_of, total_of
from rules.command.fight.state import Attack, Member, Rider
from rules.command.fight.style.evaluation import Firing, terms_for
from rules.command.provisions import PHOENIX_BONUS, PHOENIX_TURNS, TENT_POSTS
from rules.common.lines import Term


class PendingAction(Struct):
    """An action in the making."""

    one: Member
    move: Move
    aim: Aim
    prefer: Sequence[str]
    modifier_cap: int
    roll: Roll | None = None
    firings: Sequence[Firing] = ()
    # By kind of roll, what the modifiers that waited for this one add.
    used_up: dict[str, Sequence[Term]] = {}

    def die(self, which: HighOrLow) -> Term:
        if self.move.behaviour.fixed is not None:
            return Term(self.move.behaviour.fixed)
        assert self.roll
        return self.roll.take(self.move.takes[which == "LR"])

    def modifiers(self, kind: str, bonus: int = 0, target: Member | None = None) -> tuple[Term, ...]:
        styled: Sequence[Term] = terms_for(self.firings, kind, target) if self.firings else ()
        if self.used_up:
            styled = (*self.used_up.get(kind, ()), *styled)
        return modifiers(self.one, kind, self.move, bonus, styled)

    def result(self, kind: str, which: HighOrLow, bonus: int = 0, target: Member | None = None) -> tuple[Term, ...]:
        return (self.die(which), *capped(self.modifiers(kind, bonus, target), self.modifier_cap))


def turns_of(fight: Fight, move: Move) -> int:
    return fight.state.settings.duration + move.behaviour.extra_turns


def empower(fight: Fight, pending: PendingAction) -> None:
    """Whatever needs no die lands first."""
    one, move = pending.one, pending.move
    for friend in pending.aim.friends:
        empower_friend(fight, pending, friend)
    if move.behaviour.quickening and move.kind == "command":
        conditions.give(fight, one, conditions.QUICK, turns_of(fight, move), one)
    for command in move.behaviour.grants:
        conditions.give(fight, one, conditions.grant_status(command.name), turns_of(fight, move), one)


def empower_friend(fight: Fight, pending: PendingAction, friend: Member) -> None:
    one, move = pending.one, pending.move
    for each in move.behaviour.empowers:
        status = conditions.status_given(fight, one, each.condition, each.roll, good=True)
        conditions.give(fight, friend, status, turns_of(fight, move), one)
    if move.behaviour.quickening and move.kind == "provision":
        conditions.give(fight, friend, conditions.QUICK, turns_of(fight, move), one)
    if move.generic == PHOENIX_DOWN:
        conditions.give(fight, friend, conditions.PHOENIX, PHOENIX_TURNS, one)
        held = friend.conditions[conditions.PHOENIX.key]
        held.die = max(held.die, fight.kit(one).fighter.provision_die)
    elif move.generic == TENT:
        friend.tents.append(TENT_POSTS)
        fight.tell(Camped(subject=friend.id, posts=TENT_POSTS))


def resolve(fight: Fight, pending: PendingAction) -> None:
    behaviour = pending.move.behaviour
    made = attack(fight, pending) if behaviour.attacks else ()
    # A Cleanse comes before the healing, which Zombie would otherwise spoil.
    if behaviour.action == "cleanse":
        cleanse(fight, pending)
    if behaviour.healing:
        heal(fight, pending)
    elif pending.move.generic in (PHOENIX_DOWN, TENT):
        store_bonuses(pending)
    if behaviour.action in ESSENTIALS and not pending.one.down:
        ESSENTIALS[behaviour.action](fight, pending)
    for foe, each in made:
        if not foe.down:
            settlement.land(fight, foe, each)


def attack(fight: Fight, pending: PendingAction) -> list[tuple[Member, Attack]]:
    """Make an attack at each foe. Returns those at foes that do not react, which land at once."""
    one, move, aim = pending.one, pending.move, pending.aim
    damage = move.behaviour.damage if aim.wound is None or counterattack(fight, pending) else None
    if damage is None and not move.behaviour.hinders:
        return []
    breach = None
    if damage:
        breach, one.breach = one.breach, None
    at_once, number = [], settlement.next_number(fight)
    for foe in (*aim.foes, aim.cleaved) if aim.cleaved else aim.foes:
        if not standing(foe):
            continue
        made = Attack(
            fight.dice.new_id(), number, one.id, move.name, move.kind, move.behaviour.action, move.mode, move.added
        )
        number += 1
        made.dodgeable, made.pierces = move.dodgeable, move.pierces
        if foe is aim.cleaved:
            made.die = pending.die("LR")
        else:
            if damage:
                made.die, made.modifiers = pending.die(damage.die), pending.modifiers("damage", damage.bonus, foe)
                made.breach, made.element = breach, move.element
            if move.behaviour.hinders:
                made.riders, made.turns = riders(fight, pending, foe), turns_of(fight, move)
        if not settlement.deliver(fight, foe, made):
            at_once.append((foe, made))
    return at_once


def riders(fight: Fight, pending: PendingAction, foe: Member) -> tuple[Rider, ...]:
    made = []
    for each in pending.move.behaviour.hinders:
        status = conditions.status_given(fight, pending.one, each.effect.condition, each.effect.roll, good=False)
        made.append(Rider(status, sum_of(pending.result("inflict", each.die, target=foe))))
    return tuple(made)


def counterattack(fight: Fight, pending: PendingAction) -> bool:
    wound = pending.aim.wound
    assert wound
    die = pending.die(pending.move.behaviour.action_die)
    success = die.value > wound.amount
    fight.tell(
        Answered(
            subject=pending.one.id,
            other=wound.by,
            action="counterattack",
            name=wound.name,
            terms=(die,),
            against=wound.amount,
            success=success,
        )
    )
    return success


def heal(fight: Fight, pending: PendingAction) -> None:
    healing = pending.move.behaviour.healing
    assert healing
    # Worked out for everyone first, since a Zombie who heals itself may fall and lose its bonuses.
    results = [(each, pending.result("healing", healing.die, healing.bonus, each)) for each in pending.aim.friends]
    for friend, terms in results:
        was_down = friend.down
        health.heal(fight, friend, terms, pending.move.name, pending.one.id)
        if was_down and not friend.down:
            empower_friend(fight, pending, friend)


def store_bonuses(pending: PendingAction) -> None:
    """A Phoenix Down and a Tent heal later, with what their user adds to healing now."""
    for friend in pending.aim.friends:
        bonus = capped_sum(pending.modifiers("healing", target=friend), pending.modifier_cap)
        if pending.move.generic == TENT:
            friend.tent_bonus = bonus
        elif held := friend.conditions.get(conditions.PHOENIX.key):
            # However great the penalty, it leaves its bearer standing.
            held.bonus = max(bonus, -PHOENIX_BONUS)


def beneficiaries(fight: Fight, pending: PendingAction) -> list[Member]:
    one, move = pending.one, pending.move
    named = pending.aim.friends if move.behaviour.shared else []
    if not named or (move.generic and fight.edition.generics[move.generic].charges_user):
        named = [one, *(each for each in named if each is not one)]
    return [each for each in named if not each.down]


def cleanse(fight: Fight, pending: PendingAction) -> None:
    total = sum_of(pending.result("cleanse", pending.move.behaviour.action_die))
    for friend in beneficiaries(fight, pending):
        conditions.cleanse(fight, friend, total, pending.prefer, pending.move.name, pending.one.id)


def brace(fight: Fight, held: int, braced: Braced) -> int:
    """The higher of the two stands."""
    rolled = total_of(braced.terms)
    braced.kept = held if held > rolled else 0
    fight.tell(braced)
    return max(held, rolled)


def charge(fight: Fight, pending: PendingAction) -> None:
    one = pending.one
    terms = pending.result("charge", pending.move.behaviour.action_die)
    for friend in beneficiaries(fight, pending):
        cooldown.bring_back(fight, friend, terms, pending.prefer, pending.move.name)
    if one.turn and fight.edition.conditions.shielding.first_in(one.conditions):
        low = pending.die("LR")
        one.turn.shell = brace(fight, one.turn.shell, Braced(subject=one.id, what="shell", terms=(low,)))


def guard(fight: Fight, pending: PendingAction) -> None:
    terms = pending.result("guard", pending.move.behaviour.action_die)
    for friend in beneficiaries(fight, pending):
        # An ally between turns has it in time for its next one.
        raised = friend.turn or friend
        raised.guard = brace(fight, raised.guard, Braced(subject=friend.id, what="guard", terms=terms))
        if fight.edition.conditions.recoiling.first_in(friend.conditions):
            low = pending.die("LR")
            raised.recoil = brace(fight, raised.recoil, Braced(subject=friend.id, what="recoil", terms=(low,)))


def breach(fight: Fight, pending: PendingAction) -> None:
    if fight.edition.breach == "boosts_next_attack":
        one, terms = pending.one, pending.result("breach", pending.move.behaviour.action_die)
        one.breach = brace(fight, one.breach or 0, Braced(subject=one.id, what="breach", terms=terms))


def dodge(fight: Fight, pending: PendingAction) -> None:
    one, attack = pending.one, pending.aim.attack
    assert attack
    terms, against = pending.result("dodge", pending.move.behaviour.action_die), amount_of(fight, one, attack)
    success = sum_of(terms) > against
    fight.tell(
        Answered(
            subject=one.id,
            other=attack.by,
            name=attack.name,
            terms=terms,
            against=against,
            success=success,
            secret=attack.element is not None and attack.element not in one.known_affinities,
        )
    )
    if success:
        settlement.avoid(fight, one, attack)


def cover(fight: Fight, pending: PendingAction) -> None:
    one, attack, covered = pending.one, pending.aim.attack, pending.aim.covered
    assert attack and covered
    # A style's own damage may have felled the ally in the meantime.
    if attack not in covered.incoming:
        return
    terms = pending.result("cover", pending.move.behaviour.action_die)
    covered.incoming.remove(attack)
    attack.cover, attack.due, attack.asked = total_of(terms), True, False
    one.incoming = sorted((*one.incoming, attack), key=lambda each: each.number)
    fight.tell(Covered(subject=one.id, other=covered.id, name=attack.name, terms=terms))


ESSENTIALS = {"charge": charge, "guard": guard, "breach": breach, "dodge": dodge, "cover": cover}
