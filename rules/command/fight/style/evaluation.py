"""Whether a style rule fires, for whom, at what cost and for how much."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.command.fight import cooldown
from rules.command.fight.arena import Arena, standing
from rules.command.fight.conditions import CUSTOM, status_named
from rules.command.fight.moves import Move, Source, condition_rules
from rules.command.fight.state import Member
from rules.command.fight.style.occasion import Occasion, has, holds, matching
from rules.command.style_language import Rule
from rules.command.styles.grammar import BEFORE_DICE, MAY_OFFER, RESOURCE_EFFECTS
from rules.command.terms import ROLL_KINDS
from rules.common.lines import Term
from rules.common.state import GM, SPECTATOR

ONE_ONLY = ("chosen_ally", "chosen_enemy", "weakest_ally")


@dataclass(slots=True)
class Firing:
    """`kind` is the roll that it modifies, if any. `amounts` is by combatant, or under "" for the whole roll."""

    source: Source
    owner: Member
    spent: int
    amounts: dict[str, int]
    kind: str = ""

    @property
    def amount(self) -> int:
        return max(self.amounts.values(), key=abs)


def sources_at(arena: Arena, occasion: Occasion) -> list[Source]:
    """Features, then the Stylish property, then borne conditions."""
    found = list(arena.kit(occasion.me).rules.get(occasion.when, ()))
    if occasion.move and occasion.when in ("roll", "acted", "hit"):
        found += occasion.move.rules.get(occasion.when, ())
    ticking, borne = occasion.when == "turn_end" and occasion.me.acting, occasion.conditions_of(occasion.me)
    arena.allowance.checks -= len(borne)
    for key, held in borne.items():
        if ticking and not held.counted:
            continue
        if key in arena.edition.conditions.with_rules:
            found += condition_rules(arena.edition, key).get(occasion.when, ())
        elif key.startswith(CUSTOM):
            owner = arena.state.combatants[key.split(":")[1]]
            found += arena.kit(owner).rules_borne(key).get(occasion.when, ())
    return found


def owner_of(arena: Arena, me: Member, source: Source) -> Member:
    return me if source.owner in ("", me.id) else arena.state.combatants[source.owner]


def is_offered(rule: Rule) -> bool:
    return rule.offered and rule.when in MAY_OFFER


def modifies_roll(rule: Rule) -> bool:
    at_hand = rule.when == "roll" or (rule.when == "incoming" and rule.roll == "taken")
    return at_hand and rule.do in ("bonus", "penalty")


def cost_range(rule: Rule) -> range:
    if rule.pay in ("nothing", "condition"):
        return range(1)
    return range(rule.cost, max(rule.cost, rule.cost_up_to or 0) + 1)


def affordable(rule: Rule, me: Member, owner: Member) -> range:
    """What it could spend. A cost never takes the last HP."""
    costs = cost_range(rule)
    means = me.hp - 1 if rule.pay == "hp" else owner.resource if rule.pay == "resource" else 0
    return range(costs.start, min(costs.stop, means + 1))


def judge(arena: Arena, occasion: Occasion, source: Source) -> Firing | None:
    rule, me = source.rule, occasion.me
    arena.allowance.checks -= 1
    tick = occasion.picks.ticks.get(source.key)
    if source.key in me.fired or (tick is None and is_offered(rule)):
        return None
    if source.borne and source.borne not in occasion.conditions_of(me):
        return None
    owner = owner_of(arena, me, source)
    if rule.do == "set" and (occasion.when, owner.id) in occasion.resources_set:
        return None
    costs = affordable(rule, me, owner)
    if not costs or (tick is not None and tick not in costs):
        return None
    kind = kind_modified(occasion, rule) if modifies_roll(rule) else ""
    if kind is None:
        return None
    parties = parties_for(arena, occasion, owner, rule, kind)
    arena.allowance.checks -= len(parties) * max(1, len(rule.ifs))
    passing = [
        other for other in parties or (None,) if all(holds(arena, occasion, owner, other, test) for test in rule.ifs)
    ]
    if not passing:
        return None
    spent = costs[-1] if tick is None else tick
    amounts = amounts_of(arena, occasion, owner, rule, kind, passing, spent)
    return Firing(source, owner, spent, amounts, kind) if amounts else None


def use_up(occasion: Occasion, firing: Firing) -> None:
    """Note what keeps this rule, or a later one, from firing."""
    rule = firing.source.rule
    if rule.limit != "none":
        occasion.me.fired[firing.source.key] = rule.limit
    if rule.do == "set":
        occasion.resources_set += ((occasion.when, firing.owner.id),)


def kind_modified(occasion: Occasion, rule: Rule) -> str | None:
    if occasion.when == "incoming":
        return "taken" if occasion.damaging else None
    if rule.roll == "any":
        return occasion.rolls[0] if occasion.rolls and occasion.move else None
    return rule.roll if rule.roll in occasion.rolls else None


def parties_for(arena: Arena, occasion: Occasion, owner: Member, rule: Rule, kind: str) -> Sequence[Member]:
    """Where one action both attacks and helps, a rule's harm goes with the attack and its help with the help."""
    if kind in ("damage", "inflict"):
        return occasion.foes
    if kind == "healing":
        return occasion.friends
    if not (occasion.foes and occasion.friends and rule.to == "other"):
        return occasion.others
    if rule.do in ("damage", "penalty") or (rule.do == "apply" and not status_named(arena, owner, rule.condition).good):
        return occasion.foes
    return occasion.friends if rule.do in ("heal", "shield", "bonus", "ready", "apply") else occasion.others


def amounts_of(
    arena: Arena, occasion: Occasion, owner: Member, rule: Rule, kind: str, passing: Sequence[Member | None], spent: int
) -> dict[str, int]:
    """Empty if the rule would do nothing."""

    def amount(other: Member | None) -> int:
        return size_of(arena, occasion, owner, rule, other, spent) * (-1 if rule.do == "penalty" else 1)

    if kind in ("damage", "inflict", "healing"):
        return {other.id: size for other in passing if other and (size := amount(other))}
    greatest = max(map(amount, passing), key=abs)
    if kind:
        return {"": greatest} if greatest else {}
    if rule.do in (*RESOURCE_EFFECTS, *BEFORE_DICE, "reroll", "remind"):
        return {"": greatest} if changes_something(arena, occasion, owner, rule, greatest, spent) else {}
    found = {}
    candidates = recipients(arena, occasion, owner, rule, passing)
    arena.allowance.checks -= len(candidates)
    for each in candidates:
        size = amount(each) if rule.to == "other" else greatest
        if (not rule.having or has(arena, occasion, owner, each, rule.having)) and affects(
            arena, owner, rule, each, size
        ):
            found[each.id] = size
            if rule.to in ONE_ONLY:
                break
    return found


def size_of(arena: Arena, occasion: Occasion, owner: Member, rule: Rule, other: Member | None, spent: int) -> int:
    match rule.scale:
        case "fixed":
            return rule.amount
        case "hr" | "lr":
            size = occasion.faces[rule.scale == "lr"] if occasion.faces else 0
        case "half_damage":
            size = occasion.lost // 2
        case "spent":
            size = rule.amount * spent
        case "held":
            size = rule.amount * owner.resource
        case "conditions":
            size = (
                rule.amount * sum(not held.status.good for held in occasion.conditions_of(other).values())
                if other
                else 0
            )
        case "cooling":
            size = rule.amount * len(set(occasion.me.cooling).intersection(arena.deck(occasion.me)))
    return size if rule.cap is None else min(size, rule.cap)


def resource_after(arena: Arena, occasion: Occasion, owner: Member, rule: Rule, amount: int, held: int) -> int:
    resource = arena.kit(owner).resource
    chosen = held if occasion.picks.value is None else occasion.picks.value
    wanted = {"gain": held + amount, "lose": held - amount, "set": amount, "choose": chosen}[rule.do]
    return min(max(wanted, 0), resource.top if resource else 0)


def changes_something(arena: Arena, occasion: Occasion, owner: Member, rule: Rule, amount: int, spent: int) -> bool:
    if rule.do in RESOURCE_EFFECTS:
        held = owner.resource - (spent if rule.pay == "resource" else 0)
        return resource_after(arena, occasion, owner, rule, amount, held) != held
    if rule.do == "remind":
        return True
    if occasion.when != "roll" or occasion.move is None:
        return False
    if rule.do == "reroll":
        return occasion.faces is not None
    if rule.do == "add_element":
        return occasion.move.behaviour.damage is not None and occasion.move.element != rule.element
    return can_gain(arena, occasion, occasion.move, rule)


def can_gain(arena: Arena, occasion: Occasion, move: Move, rule: Rule) -> bool:
    if move.kind != "command" or move.added or not arena.edition.styles_add_properties:
        return False
    if occasion.me.turn and occasion.me.turn.property_added:
        return False
    match rule.property:
        case "overcharged":
            return (len(occasion.foes) > 1) + (len(occasion.friends) > 1) > move.behaviour.overcharged
        case "lingering":
            return not move.behaviour.extra_turns
        case "damaging" | "hindering":
            return move.stat is not None and bool(occasion.foes or likely_enemies(arena, occasion))
        case "healing":
            return move.stat is not None
        case "empowering":
            return True


def recipients(
    arena: Arena, occasion: Occasion, owner: Member, rule: Rule, passing: Sequence[Member | None]
) -> list[Member]:
    """For a rule that reaches only one, these are the candidates, best first."""
    me = occasion.me
    match rule.to:
        case "me":
            return [me]
        case "owner":
            return [owner]
        case "other":
            return [other for other in passing if other]
        case "chosen_ally" if occasion.picks.ally:
            return [occasion.picks.ally]
        case "attacker":
            return in_sight(me, occasion.attackers)
        case "chosen_enemy":
            return likely_enemies(arena, occasion)
        case "enemies":
            return in_sight(me, arena.enemies(me))
    allies = in_sight(me, filter(standing, arena.allies(me)))
    if rule.to in ONE_ONLY:
        return sorted(allies, key=lambda each: each.hp)
    return [each for each in allies if rule.to != "other_allies" or each.id != me.id]


def in_sight(me: Member, among: Iterable[Member]) -> list[Member]:
    """A player's rule cannot find the hidden, or its cost and its log line would give them away."""
    return [each for each in among if not each.hidden or each.id == me.id or me.npc]


def likely_enemies(arena: Arena, occasion: Occasion) -> list[Member]:
    """The one picked, or else all of them with the last attacked first."""
    me, picked = occasion.me, occasion.picks.enemy
    if picked:
        return [picked] if standing(picked) else []
    return sorted(in_sight(me, arena.enemies(me)), key=lambda each: each.id not in me.last_targets)


def affects(arena: Arena, owner: Member, rule: Rule, one: Member, amount: int) -> bool:
    if one.left or (one.down and not (rule.do == "heal" and arena.state.settings.revival)):
        return False
    match rule.do:
        case "apply":
            return bool(rule.condition)
        case "end":
            return bool(matching(arena, owner, one.conditions, rule.condition))
        case "ready":
            least = cooldown.cheapest(arena, one, GM if owner.npc else SPECTATOR)
            return least is not None and least <= amount
        case "bonus" | "penalty":
            return amount != 0 and rule.roll in ROLL_KINDS
        case "heal" if not (one.npc or arena.healing_reversed_by(one)):
            # An NPC is healed regardless, since passing it by would show that it is unhurt.
            return amount > 0 and one.hp < arena.kit(one).fighter.hp
        case "shield":
            return amount > 0 and amount >= one.shield
    return amount > 0


def terms_for(firings: Iterable[Firing], kind: str, target: Member | None = None) -> list[Term]:
    """What the rules that fired add to one kind of roll, for one target."""
    return [
        Term(amount, firing.source.name)
        for firing in firings
        if firing.kind == kind and (amount := firing.amounts.get("") or (target and firing.amounts.get(target.id)))
    ]
