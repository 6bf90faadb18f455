"""Whether a style rule fires, for whom, at what cost and for how much."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from msgspec import Struct

from rules.command.fight import cooldown
from rules.command.fight.arena import Arena, standing
from rules.command.fight.conditions import CUSTOM, QUICK, bears_rules
from rules.command.fight.kit import Kit
from rules.command.fight.moves import Move, Source, condition_rules
from rules.command.fight.state import Held, Member
from rules.command.fight.style import history
from rules.command.fight.style.occasion import Occasion, has, holds, in_sight, matching, tally
from rules.command.style_language import THAT_CONDITION, Moment, MoveTest, Rule
from rules.command.styles import grammar
from rules.command.styles.grammar import BEFORE_DICE, RESOURCE_EFFECTS
from rules.common.lines import Term
from rules.common.state import GM, SPECTATOR

# These take off as much of an attack's damage as they need to.
SPARING = ("endure", "negate")
ONE_ONLY = ("chosen_ally", "chosen_enemy", "weakest_ally", "fallen_ally")


class Firing(Struct):
    """`kind` is the roll that it modifies, if any. `amounts` is by combatant, or under "" for the whole roll."""

    source: Source
    owner: Member
    spent: int
    amounts: dict[str, int]
    kind: str = ""
    # Of its damage, or to add. It is fixed before the cost is paid, which may be that very element.
    element: str | None = None

    @property
    def amount(self) -> int:
        return max(self.amounts.values(), key=abs)


def sources_at(arena: Arena, occasion: Occasion) -> list[Source]:
    me = occasion.me
    return list(rules_at(arena, me, occasion.when, occasion.move, occasion.fell_with.get(me.id)))


def rules_at(
    arena: Arena, one: Member, when: Moment, move: Move | None = None, fell_with: Mapping[str, Held] | None = None
) -> tuple[Source, ...]:
    """Features, then the Stylish property, then borne conditions. It may leave out those that cannot fit the move."""
    conditions, kit = one.conditions if fell_with is None else fell_with, arena.kit(one)
    if conditions:
        arena.allowance.checks -= len(conditions)
        if bears_rules(arena, conditions):
            found, ticking = list(own_rules(kit, when, move)), when == "turn_end" and one.acting
            for key, held in conditions.items():
                if held.counted or not ticking:
                    found += borne_sources(arena, key, when)
            return in_order(found, when)
    return fitting_rules(kit, when, move) if when in kit.moments else ()


def own_rules(kit: Kit, when: Moment, move: Move | None) -> tuple[Source, ...]:
    stylish = move.rules.get(when, ()) if move and when in ("roll", "acted", "hit") else ()
    return kit.rules.get(when, ()) + stylish


@lru_cache(maxsize=4096)
def fitting_rules(kit: Kit, when: Moment, move: Move | None) -> tuple[Source, ...]:
    """Its own, less those that the move rules out. One that is offered stays, since it may be ticked in vain."""
    found = own_rules(kit, when, move)
    if move is None or any(source.rule.do in BEFORE_DICE for source in own_rules(kit, "roll", move)):
        return in_order(found, when)
    return in_order([source for source in found if source.rule.offered or can_fit(source.rule, move)], when)


def can_fit(rule: Rule, move: Move) -> bool:
    """Whether the move, as it is now, passes the rule's ifs about it, and makes any roll that the rule modifies."""
    if rule.when == "roll" and modifies_roll(rule) and rule.roll not in (*move.rolls, "any"):
        return False
    return all(move.fits(test) != test.negated for test in rule.ifs if isinstance(test, MoveTest))


def in_order(sources: Sequence[Source], when: Moment) -> tuple[Source, ...]:
    # Whether it would be a knock-out is known only once the other rules have had their say.
    return tuple(sorted(sources, key=lambda source: source.rule.do in SPARING) if when == "incoming" else sources)


def borne_sources(arena: Arena, key: str, when: Moment) -> tuple[Source, ...]:
    """The rules that come with a condition."""
    if key in arena.edition.conditions.with_rules:
        return condition_rules(arena.edition, key).get(when, ())
    if key.startswith(CUSTOM):
        return arena.kit(arena.state.combatants[key.split(":")[1]]).rules_borne(key).get(when, ())
    return ()


def can_run(arena: Arena, rule: Rule) -> bool:
    return arena.state.fighting or grammar.runs_in_downtime(rule)


def owner_of(arena: Arena, me: Member, source: Source) -> Member:
    return me if source.owner in ("", me.id) else arena.state.combatants[source.owner]


def is_offered(rule: Rule) -> bool:
    return rule.offered and grammar.may_offer(rule)


def modifies_roll(rule: Rule) -> bool:
    at_hand = rule.when == "roll" or (rule.when == "incoming" and rule.roll == "taken")
    return (at_hand and rule.do in ("bonus", "penalty")) or (rule.when == "incoming" and rule.do in SPARING)


def cost_range(rule: Rule) -> range:
    if rule.pay not in grammar.POINTS:
        return range(1)
    return range(rule.cost, max(rule.cost, rule.cost_up_to or 0) + 1)


def affordable(rule: Rule, me: Member, owner: Member) -> range:
    """What it could spend. A cost never takes the last HP."""
    costs = cost_range(rule)
    if rule.pay not in grammar.POINTS:
        return range(0) if rule.pay == "element" and not owner.remembered else costs
    means = me.hp - 1 if rule.pay == "hp" else me.ip if rule.pay == "ip" else owner.resource
    return range(costs.start, min(costs.stop, means + 1))


def judge(arena: Arena, occasion: Occasion, source: Source) -> Firing | None:
    rule, me = source.rule, occasion.me
    arena.allowance.checks -= 1
    tick = occasion.picks.ticks.get(source.key)
    if source.key in me.fired or (tick is None and is_offered(rule)) or not can_run(arena, rule):
        return None
    is_being_lost = occasion.held is not None and occasion.held.status.key == source.borne
    if source.borne and source.borne not in occasion.conditions_of(me) and not is_being_lost:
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
    passing: list[Member | None] = []
    for other in parties or (None,):
        for test in rule.ifs:
            if not holds(arena, occasion, owner, other, test):
                break
        else:
            passing.append(other)
    if not passing:
        return None
    spent = costs[-1] if tick is None else tick
    amounts = amounts_of(arena, occasion, owner, rule, kind, passing, spent)
    return Firing(source, owner, spent, amounts, kind, element_of(occasion, owner, rule)) if amounts else None


def element_of(occasion: Occasion, owner: Member, rule: Rule) -> str | None:
    source = "action" if rule.do == "learn" else grammar.element_source(rule)
    if source == "action":
        return occasion.move.element if occasion.move else None
    return rule.element if source == "named" else owner.remembered if source == "remembered" else None


def use_up(occasion: Occasion, firing: Firing) -> None:
    """Note what keeps this rule, or a later one, from firing."""
    rule = firing.source.rule
    if rule.limit != "none":
        occasion.me.fired[firing.source.key] = rule.limit
    if firing.kind == "taken" and occasion.counts:
        occasion.counts = {"damage": max(0, occasion.counts["damage"] + firing.amount)}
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
    if rule.to != "other" or not (occasion.covered or (occasion.foes and occasion.friends)):
        return occasion.others
    if not grammar.has_recipient(rule):
        return occasion.others
    is_help = grammar.is_help(rule, arena.kit(owner).style, arena.edition)
    if occasion.covered:
        return [occasion.covered] if is_help else occasion.others
    return occasion.friends if is_help else occasion.foes


def amounts_of(
    arena: Arena, occasion: Occasion, owner: Member, rule: Rule, kind: str, passing: Sequence[Member | None], spent: int
) -> dict[str, int]:
    """Empty if the rule would do nothing."""

    def amount(other: Member | None) -> int:
        return size_of(arena, occasion, owner, rule, other, spent) * (-1 if rule.do == "penalty" else 1)

    if rule.do in SPARING:
        over = occasion.counts.get("damage", 0) - (occasion.me.hp - 1 if rule.do == "endure" else 0)
        return {"": -over} if kind and over > 0 else {}
    if kind in ("damage", "inflict", "healing"):
        return {other.id: size for other in passing if other and (size := amount(other))}
    greatest = max(map(amount, passing), key=abs)
    if kind:
        return {"": greatest} if greatest else {}
    if rule.do in (
        *RESOURCE_EFFECTS,
        *BEFORE_DICE,
        *grammar.MORE_DICE,
        "remind",
        "enter",
        "learn",
        "keep_ready",
        "extra_action",
    ):
        return {"": greatest} if changes_something(arena, occasion, owner, rule, greatest, spent) else {}
    found = {}
    candidates = recipients(arena, occasion, owner, rule, passing)
    arena.allowance.checks -= len(candidates)
    for each in candidates:
        size = amount(each) if rule.to == "other" else greatest
        if (not rule.having or has(arena, occasion, owner, each, rule.having, rule.mine)) and affects(
            arena, occasion, owner, rule, each, size
        ):
            found[each.id] = size
            if rule.to in ONE_ONLY or rule.do == "pass":
                break
    return found


def size_of(arena: Arena, occasion: Occasion, owner: Member, rule: Rule, other: Member | None, spent: int) -> int:
    match rule.scale:
        case "fixed":
            return rule.amount
        case "hr" | "lr":
            size = occasion.faces[rule.scale == "lr"] if occasion.faces else 0
        case "half_damage" | "half_healing":
            size = occasion.counts.get(rule.scale.removeprefix("half_"), 0) // 2
        case "spent":
            size = rule.amount * spent
        case "held":
            size = rule.amount * owner.resource
        case _:
            size = rule.amount * (tally(arena, occasion, other, rule.scale) // (rule.per or 1))
    return size if rule.cap is None else min(size, rule.cap)


def resource_after(arena: Arena, occasion: Occasion, owner: Member, rule: Rule, amount: int, held: int) -> int:
    resource = arena.kit(owner).resource
    chosen = held if occasion.picks.value is None else occasion.picks.value
    wanted = {"gain": held + amount, "lose": held - amount, "set": amount, "choose": chosen}[rule.do]
    if resource and resource.wraps and rule.do in ("gain", "lose"):
        return wanted % (resource.top + 1)
    return min(max(wanted, 0), resource.top if resource else 0)


def changes_something(arena: Arena, occasion: Occasion, owner: Member, rule: Rule, amount: int, spent: int) -> bool:
    if rule.do in RESOURCE_EFFECTS:
        held = owner.resource - (spent if rule.pay == "resource" else 0)
        return resource_after(arena, occasion, owner, rule, amount, held) != held
    if rule.do in ("remind", "enter"):
        return rule.do == "remind" or (bool(rule.condition.strip()) and not occasion.me.down)
    if rule.do == "extra_action":
        # A button is judged before its turn has begun.
        return (occasion.me.acting or occasion.when == "button") and QUICK.key not in occasion.me.conditions
    if rule.do == "keep_ready":
        return occasion.when == "acted" and occasion.move is not None and occasion.move.name in occasion.me.cooling
    element = element_of(occasion, owner, rule)
    if rule.do == "learn":
        return element not in (None, owner.remembered)
    if occasion.when != "roll" or occasion.move is None:
        return False
    move, behaviour = occasion.move, occasion.move.behaviour
    is_rolled = behaviour.rolls and behaviour.fixed is None
    match rule.do:
        case "reroll" | "extra_die":
            return occasion.faces is not None
        case "add_element":
            return behaviour.damage is not None and element not in (None, move.element)
        case "discount":
            return move.kind == "provision" and move.cost > 0 and amount > 0
        case "use_stat":
            return is_rolled and rule.stat != (move.dice_of or move.stat)
        case "larger_die" | "smaller_die" | "swap_dice":
            return is_rolled
        case "use_high":
            return is_rolled and move.takes != ("HR", "HR")
        case "unavoidable" | "pierce":
            return behaviour.damage is not None and (move.dodgeable if rule.do == "unavoidable" else not move.pierces)
    return can_gain(arena, occasion, move, rule)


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
        case "covered_ally":
            return in_sight(me, [occasion.covered] if occasion.covered else history.last_helped(arena, me, "covered"))
        case "healed_ally":
            heals = occasion.when in grammar.WITH_DICE and occasion.move and occasion.move.behaviour.healing
            at_hand = [each for each in occasion.friends if each.side == me.side and each.id != me.id]
            return in_sight(me, at_hand if heals else history.last_helped(arena, me, "healed"))
        case "chosen_enemy":
            return likely_enemies(arena, occasion)
        case "other_enemies":
            spared = [each.id for each in (*occasion.others, *occasion.foes)]
            return in_sight(me, (each for each in arena.enemies(me) if each.id not in spared))
        case "fallen_ally":
            return in_sight(me, (each for each in arena.allies(me) if each.down))
        case "enemies":
            return in_sight(me, arena.enemies(me))
    allies = in_sight(me, filter(standing, arena.allies(me)))
    if rule.to in ONE_ONLY:
        return sorted(allies, key=lambda each: each.hp)
    return [each for each in allies if rule.to != "other_allies" or each.id != me.id]


def likely_enemies(arena: Arena, occasion: Occasion) -> list[Member]:
    """The one picked, or else all of them with the last attacked first."""
    me, picked = occasion.me, occasion.picks.enemy
    if picked:
        return [picked] if standing(picked) else []
    return sorted(in_sight(me, arena.enemies(me)), key=lambda each: each.id not in me.last_targets)


def affects(arena: Arena, occasion: Occasion, owner: Member, rule: Rule, one: Member, amount: int) -> bool:
    me = occasion.me
    if one.left or (one.down and not (rule.do == "heal" and arena.state.settings.revival)):
        return False
    match rule.do:
        case "apply":
            return occasion.held is not None if rule.condition == THAT_CONDITION else bool(rule.condition)
        case "end":
            return bool(named_by(arena, occasion, owner, one, rule))
        case "cool":
            # An NPC is not passed by, since that would show whether it has a command ready.
            return one.npc or any(name not in one.cooling for name in arena.deck(one))
        case "guard":
            return amount > one.guard
        case "breach":
            return amount > (one.breach or 0) and arena.edition.breach == "boosts_next_attack"
        case "extend" | "shorten":
            return amount > 0 and bool(timed_matches(arena, occasion, owner, one, rule))
        case "take" | "pass":
            giver = one if rule.do == "take" else me
            return one.id != me.id and not me.down and bool(timed_matches(arena, occasion, owner, giver, rule))
        case "gain_ip" | "lose_ip" if not one.npc or one.id == me.id:
            # Another NPC is not passed by, since that would show its IP.
            return amount > 0 and one.ip != (arena.kit(one).fighter.ip if rule.do == "gain_ip" else 0)
        case "ready":
            least = cooldown.cheapest(arena, one, GM if owner.npc else SPECTATOR)
            return least is not None and least <= amount
        case "bonus" | "penalty":
            return amount != 0
        case "heal" if not (one.npc or arena.healing_reversed_by(one)):
            # An NPC is healed regardless, since passing it by would show that it is unhurt.
            return amount > 0 and one.hp < arena.kit(one).fighter.hp
        case "shield":
            return amount > 0 and amount >= one.shield
    return amount > 0


def named_by(arena: Arena, occasion: Occasion, owner: Member, one: Member, rule: Rule) -> list[str]:
    """The keys of its conditions that the rule's effect names, oldest first."""
    if rule.condition == THAT_CONDITION:
        return [key for key in one.conditions if occasion.held and key == occasion.held.status.key]
    return matching(arena, owner, one.conditions, rule.condition, rule.mine)


def timed_matches(arena: Arena, occasion: Occasion, owner: Member, one: Member, rule: Rule) -> list[str]:
    """Less those that wait to be used, and so have no turns."""
    return [key for key in named_by(arena, occasion, owner, one, rule) if one.conditions[key].turns]


def terms_for(firings: Iterable[Firing], kind: str, target: Member | None = None) -> list[Term]:
    """What the rules that fired add to one kind of roll, for one target."""
    return [
        Term(amount, firing.source.name)
        for firing in firings
        if firing.kind == kind and (amount := firing.amounts.get("") or (target and firing.amounts.get(target.id)))
    ]
