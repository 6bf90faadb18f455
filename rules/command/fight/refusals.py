"""Why a combatant cannot do something now. The same sentence refuses the step and greys its option."""

from collections.abc import Iterable, Sequence

from rules.command.fight.arena import Arena, standing
from rules.command.fight.attacks import blow_of, is_due, must_settle, plain_amount, why_evades, why_not_dodged
from rules.command.fight.conditions import QUICK
from rules.command.fight.moves import TENT, Move
from rules.command.fight.rolls import waiting_for
from rules.command.fight.state import Attack, Member, Wound
from rules.command.fight.style.evaluation import rules_at
from rules.command.fight.style.preview import cost_of, move_behind, preview_taken, price_of, standing_terms, trial_copy
from rules.common import order
from rules.common.lines import Term
from rules.common.state import GM, Viewer

PAIR = 2


def why_not_turn(arena: Arena, one: Member) -> str:
    return f"{one.name} is knocked out." if one.down else order.why_not_turn(arena.state, one)


def why_unsettled(one: Member) -> str:
    return "Settle what is incoming first." if must_settle(one) else ""


def why_not(arena: Arena, one: Member, move: Move) -> str:
    """Everything but its targets and the attack that it answers. Empty if it may."""
    if move.kind == "provision" and not arena.state.fighting:
        return why_not_in_downtime(arena, one, move)
    return why_not_turn(arena, one) or why_not_in_turn(arena, one, move)


def why_not_in_downtime(arena: Arena, one: Member, move: Move) -> str:
    if one.down:
        return f"{one.name} is knocked out."
    if move.behaviour.attacks or move.behaviour.action not in (None, "charge", "cleanse"):
        return f"{move.name} is only of use in a fight."
    return why_not_afforded(arena, one, move)


def why_not_afforded(arena: Arena, one: Member, move: Move) -> str:
    cost = price_of(arena, one, move) if move.cost > one.ip else 0
    return f"It costs {cost} IP, and {one.name} has {one.ip}." if cost > one.ip else ""


def why_not_in_turn(arena: Arena, one: Member, move: Move) -> str:
    action, turn = move.behaviour.action, one.turn
    if move.generic == TENT:
        return "A Tent can only be pitched between fights."
    if action == "dodge" and turn and turn.settled:
        return "A Dodge comes before settling and other actions."
    if one.incoming and action not in ("dodge", "cover") and (why := why_unsettled(one)):
        return why
    if move.kind == "provision":
        why = "One provision a turn." if turn and turn.provision else why_not_afforded(arena, one, move)
    else:
        why = (why_not_ready(arena, one, move) if move.kind == "command" else "") or why_no_room(arena, one, move)
    if not why and action == "cover" and would_fall(arena, one):
        return f"{one.name} cannot Cover while facing a knock-out."
    return why


def why_not_ready(arena: Arena, one: Member, move: Move) -> str:
    if move.name not in arena.deck(one):
        return f"{move.name} is not in the deck."
    if move.name in one.cooling:
        return f"{move.name} is on cooldown."
    if move.stat and one.conditions and (ban := arena.edition.conditions.shrinking[move.stat].first_in(one.conditions)):
        return f"{ban.name} bans {move.stat.upper()} commands."
    return ""


def actions_left(arena: Arena, one: Member) -> int:
    return arena.kit(one).fighter.actions + (QUICK.key in one.conditions) - (len(one.turn.actions) if one.turn else 0)


def why_no_room(arena: Arena, one: Member, move: Move) -> str:
    """Actions go in pairs, which each keep the stat rule and hold one command. Quickening's joins the last pair."""
    taken, allowed = one.turn.actions if one.turn else (), arena.kit(one).fighter.actions
    if allowed and not taken:
        return ""
    if len(taken) >= allowed and actions_left(arena, one) <= 0:
        return "No actions are left this turn."
    stat, start = move.stat, pair_start(len(taken), allowed)
    repeats, commands = 0, []
    for each in taken[start:]:
        repeats += each.stat == stat
        if each.command:
            commands.append(each)
    if not (repeats or commands):
        return ""
    doubled = bool(stat and one.conditions and arena.edition.conditions.growing[stat].first_in(one.conditions))
    if stat and repeats > doubled:
        return why_not_again(stat.upper(), start, allowed)
    if commands and move.kind == "command":
        if len(commands) >= min(PAIR, allowed - start):
            return "Quickening's extra action must be a basic one."
        if not (doubled and commands[0].stat == stat):
            return why_not_again("A command", start, allowed)
    return ""


def pair_start(taken: int, allowed: int) -> int:
    """How many actions came before the present pair."""
    latest = taken if taken < allowed else allowed - 1
    return latest - latest % PAIR if latest > 0 else 0


def why_not_again(what: str, start: int, allowed: int) -> str:
    if allowed <= PAIR:
        return f"{what} has been used this turn."
    later = f" That is allowed again in action {start + PAIR + 1}." if start + PAIR < allowed else ""
    return f"{what} has just been used.{later}"


def would_fall(arena: Arena, one: Member) -> bool:
    own = [attack for attack in one.incoming if attack.cover is None]
    return bool(own) and hp_at_stake(arena, one, own) >= one.hp


def hp_at_stake(arena: Arena, one: Member, attacks: Iterable[Attack], viewer: Viewer = GM) -> int:
    """What these would cost if they settled now, in order."""
    copy, lost = trial_copy(one), 0
    has_rules = one.styled and bool(rules_at(arena, one, "incoming"))
    for attack in attacks:
        if attack.die is None:
            continue
        taken: Sequence[Term] = ()
        if has_rules:
            # The copy's HP falls as they land, for the rules that ask about it.
            copy.hp, cost = max(1, one.hp - lost), cost_of(arena, copy, attack, viewer=viewer)
            taken = preview_taken(arena, copy, arena.attackers(attack), move_behind(arena, attack), viewer, cost)
        if (copy.conditions or copy.auras) and (timed := standing_terms(arena, copy, attack)):
            taken = (*timed, *taken)
            copy.conditions = dict(copy.conditions)
            for key in waiting_for(copy, "taken", None):
                del copy.conditions[key]
        blow = blow_of(arena, copy, attack, plain_amount(attack, arena.edition.modifier_cap, taken), viewer=viewer)
        copy.guard -= blow.guard + blow.worn_guard
        copy.shell -= blow.buffer + blow.worn_buffer
        lost += blow.lost
    return lost


def why_not_dodge(arena: Arena, one: Member, attack: Attack) -> str:
    if not is_due(one, attack):
        return "It came in during this turn, so it waits for the next."
    return why_not_dodged(arena.edition, attack)


def why_not_counter(arena: Arena, wound: Wound) -> str:
    if not wound.by:
        return "Nobody made that attack."
    if not standing(arena.state.combatants[wound.by]):
        return "That attacker is out of the fight."
    return why_evades(arena.edition, wound.action, "counterattack", "Counterattacked")
