"""An attack reaches its final target: it lands or is dodged, and whatever answers it does."""

from collections.abc import Mapping, Sequence

from rules.command.fight import conditions, health
from rules.command.fight.affinities import nullifies
from rules.command.fight.arena import Fight, standing
from rules.command.fight.attacks import GuardChoice, amount_of, blow_of, plain_terms
from rules.command.fight.events import Aimed, HeldBack, Stripped, Unscathed, Worn
from rules.command.fight.rolls import has_modifiers, sum_of
from rules.command.fight.state import Attack, Held, Member, Wound
from rules.command.fight.style import effects, history
from rules.command.fight.style.evaluation import rules_at, terms_for
from rules.command.fight.style.occasion import Occasion
from rules.command.fight.style.preview import cost_of, incoming_occasion, move_behind, standing_terms
from rules.command.style_language import Moment
from rules.common.events import Harmed
from rules.common.lines import Term
from rules.common.state import SPECTATOR


def settle(fight: Fight, one: Member, first: Sequence[str] = (), guard: Mapping[str, GuardChoice] = {}) -> None:
    """Land what this turn settles, those named first, until the turn's actor falls."""
    turn = one.turn
    assert turn
    turn.settled = True
    due = [attack for attack in one.incoming if attack.due]
    if first:
        places = {id: place for place, id in enumerate(first)}
        due.sort(key=lambda attack: places.get(attack.id, len(places)))
    for attack in due:
        if one.turn is not turn:
            return
        one.incoming.remove(attack)
        land(fight, one, attack, guard.get(attack.id, "default"))


def land(fight: Fight, one: Member, attack: Attack, choice: GuardChoice = "default") -> None:
    taken: Sequence[Term] = ()
    nullified = nullifies(fight, one, attack.element) if attack.element else ""
    if one.styled:
        if sources := rules_at(fight, one, "incoming"):
            damaging = attack.die is not None and not nullified
            occasion = incoming_occasion(one, fight.attackers(attack), move_behind(fight, attack), damaging)
            occasion.counts = {"damage": cost_of(fight, one, attack, choice)} if damaging else {}
            taken = terms_for(effects.run(fight, occasion, sources), "taken")
        if one.down:
            return
    held, recoil, hp = one.conditions, one.recoil, one.hp
    if nullified:
        terms = plain_terms(attack, fight.edition.modifier_cap)
        health.shrug_off(fight, one, attack.element or "", terms, attack.name, attack.by)
        answer(fight, one, attack, held, recoil, {"resisted"}, 0)
        return
    if attack.die and (one.auras or has_modifiers(one)):
        taken = (*conditions.use_up(fight, one, "taken"), *standing_terms(fight, one, attack), *taken)
    outcomes: set[str] = set()
    lost, riders_land = deal_damage(fight, one, attack, taken, choice, outcomes) if attack.die else (0, True)
    fresh = {rider.status.key for rider in attack.riders} - held.keys() if attack.riders else ()
    if riders_land:
        for rider in attack.riders:
            if conditions.inflict(fight, one, rider, attack.turns, attack.by, attack.due):
                outcomes.add("inflicted")
    answer(fight, one, attack, held, recoil, outcomes, min(lost, hp))
    if fresh and attack.due and one.styled and not effects.is_spent(fight):
        effects.catch_up(fight, one, fresh)


def deliver(fight: Fight, foe: Member, attack: Attack) -> bool:
    """Leave it incoming at one who can react to it. False if it is to land at once."""
    if not (fight.state.fighting and fight.kit(foe).reacts):
        return False
    foe.incoming.append(attack)
    if fight.play.is_logged:
        terms, element = plain_terms(attack, fight.edition.modifier_cap), attack.element or ""
        fight.tell(
            Aimed(subject=foe.id, other=attack.by, name=attack.name, terms=terms, element=element, riders=attack.riders)
        )
    return True


def next_number(fight: Fight) -> int:
    """For an attack that is about to be made."""
    latest = 0
    for each in fight.state.combatants.values():
        if each.incoming and each.incoming[-1].number > latest:
            latest = each.incoming[-1].number
    return latest + 1


def deal_damage(
    fight: Fight, one: Member, attack: Attack, taken: Sequence[Term], choice: GuardChoice, outcomes: set[str]
) -> tuple[int, bool]:
    """Returns the HP that it cost, and whether its conditions still land."""
    terms = plain_terms(attack, fight.edition.modifier_cap, taken)
    plain = sum_of(terms)
    blow = blow_of(fight, one, attack, plain, choice)
    one.guard -= blow.worn_guard + blow.guard
    if worn := blow.worn_guard + blow.worn_buffer:
        health.drain_buffers(one, blow.worn_buffer)
        fight.tell(Worn(subject=one.id, other=attack.by, amount=worn))
    if blow.held_back:
        fight.tell(HeldBack(subject=one.id, other=attack.by, name=attack.name))
    if blow.stripped:
        names = [attack.element.title()] if attack.element else []
        if names := names + [rider.status.name for rider in attack.riders]:
            fight.tell(Stripped(subject=one.id, names=tuple(names)))
    elif attack.element and (shift := health.affinity_terms(fight, one, attack.element)):
        outcomes.add("weakness" if shift[0].value > 0 else "resisted")
        terms += shift
    # What Cover and the target's own rules took off counts as prevented, along with Guard and Shell.
    warded = -sum(term.value for term in taken if term.value < 0) if taken else 0
    undefended = max(0, sum_of(terms) + (attack.cover or 0) + warded)
    if blow.guard:
        terms += (Term(-blow.guard, "Guard"),)
    if blow.guard or blow.worn_guard or blow.stripped:
        outcomes.add("guarded")
    terms += health.drain_buffers(one, blow.buffer)
    if blow.lost:
        outcomes.add("damaged")
        if one.turn and attack.due and "counterattack" in fight.edition.actions:
            one.turn.wounds.append(
                Wound(attack.id, attack.by, attack.name, attack.action, amount_of(fight, one, attack))
            )
    harm = Harmed(other=attack.by, amount=blow.lost, cause=attack.name, terms=terms, prevented=undefended - blow.lost)
    fell = health.lose_hp(fight, one, harm)
    return blow.lost, not (fell or blow.stripped)


def avoid(fight: Fight, one: Member, attack: Attack) -> None:
    one.incoming.remove(attack)
    prevented = amount_of(fight, one, attack, SPECTATOR)
    fight.tell(Unscathed(subject=one.id, other=attack.by, hp=one.hp, cause=attack.name, prevented=prevented))
    answer(fight, one, attack, one.conditions, one.recoil, {"dodged"}, 0)


def answer(
    fight: Fight, one: Member, attack: Attack, held: Mapping[str, Held], recoil: int, outcomes: set[str], lost: int
) -> None:
    """`held` and `recoil` are as they were when the attack arrived, since they answer even one that fells."""
    attackers = fight.attackers(attack)
    for attacker in attackers if held or recoil else ():
        for id, condition in fight.edition.conditions.retaliating.items():
            if id in held and standing(attacker):
                health.take_damage(fight, attacker, (Term(condition.retaliates),), condition.name, one.id)
        if recoil and standing(attacker):
            health.take_damage(fight, attacker, (Term(recoil, "LR"),), "Recoil", one.id)

    if effects.is_spent(fight):
        return
    if attack.cover is not None:
        outcomes.add("covered")
    if one.down:
        outcomes.add("knocked_out")
    moments: list[tuple[Moment, Member]] = [("hit", attackers[0])] if attackers else []
    moments.append(("attacked", one))
    for each in fight.state.combatants.values():
        if each.styled and each.side == one.side and each is not one:
            moments.append(("ally_attacked", each))
    fight.allowance.checks -= len(moments)
    move, fell_with = move_behind(fight, attack), {one.id: held} if one.down else {}
    for when, me in moments:
        if me.styled and (sources := rules_at(fight, me, when, move, fell_with.get(me.id))):
            occasion = Occasion(when, me, move, attackers if when == "attacked" else (one,), counts={"damage": lost})
            occasion.outcomes, occasion.fell_with = frozenset(outcomes), fell_with
            occasion.attackers = attackers if when == "ally_attacked" else ()
            occasion.settling = one if attack.due else None
            effects.run(fight, occasion, sources)
    if attackers and history.is_kept(fight):
        history.record_attack(fight, attackers[0], move, one, landed="dodged" not in outcomes)
