"""Whether a style rule fires, for whom, at what cost and for how much. Nothing here changes the fight."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.command.fight import cooldown
from rules.command.fight.arena import Arena, standing
from rules.command.fight.conditions import CUSTOM, status_named
from rules.command.fight.moves import Move, Source
from rules.command.fight.state import Member
from rules.command.fight.style.cue import Cue, has, holds, matching
from rules.command.styles.language import Rule
from rules.command.terms import ROLL_KINDS
from rules.table.lines import Term

ASKED_AT = ("roll", "acted", "turn_end")
RESOURCE_EFFECTS = ("gain", "lose", "set", "choose")
BEFORE_DICE = ("add_property", "add_element")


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


def sources_at(arena: Arena, cue: Cue) -> list[Source]:
    """Features, then the Stylish property, then borne conditions."""
    found = list(arena.kit(cue.me).rules.get(cue.when, ()))
    if cue.move and cue.when in ("roll", "acted", "hit"):
        found += cue.move.rules.get(cue.when, ())
    for key in cue.conditions_of(cue.me):
        if key.startswith(CUSTOM):
            owner = arena.state.combatants[key.split(":")[1]]
            found += arena.kit(owner).rules_borne(key).get(cue.when, ())
    return found


def owner_of(arena: Arena, me: Member, source: Source) -> Member:
    return me if source.owner in ("", me.id) else arena.state.combatants[source.owner]


def is_offered(rule: Rule) -> bool:
    return rule.offered and rule.when in ASKED_AT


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


def judge(arena: Arena, cue: Cue, source: Source) -> Firing | None:
    rule, me = source.rule, cue.me
    tick = cue.picks.ticks.get(source.key)
    if source.key in me.fired or (tick is None and is_offered(rule)):
        return None
    if source.borne and source.borne not in cue.conditions_of(me):
        return None
    owner = owner_of(arena, me, source)
    costs = affordable(rule, me, owner)
    if not costs or (tick is not None and tick not in costs):
        return None
    kind = kind_modified(cue, rule) if modifies_roll(rule) else ""
    if kind is None:
        return None
    passing = [
        other
        for other in parties_for(arena, cue, owner, rule, kind) or (None,)
        if all(holds(arena, cue, owner, other, test) for test in rule.ifs)
    ]
    if not passing:
        return None
    spent = costs[-1] if tick is None else tick
    amounts = amounts_of(arena, cue, owner, rule, kind, passing, spent)
    return Firing(source, owner, spent, amounts, kind) if amounts else None


def kind_modified(cue: Cue, rule: Rule) -> str | None:
    if cue.when == "incoming":
        return "taken" if cue.damaging else None
    if rule.roll == "any":
        return cue.rolls[0] if cue.rolls and cue.move else None
    return rule.roll if rule.roll in cue.rolls else None


def parties_for(arena: Arena, cue: Cue, owner: Member, rule: Rule, kind: str) -> Sequence[Member]:
    """Where one action both attacks and helps, a rule's harm goes with the attack and its help with the help."""
    if kind in ("damage", "inflict"):
        return cue.foes
    if kind == "healing":
        return cue.friends
    if not (cue.foes and cue.friends and rule.to == "other"):
        return cue.others
    if rule.do in ("damage", "penalty") or (rule.do == "apply" and not status_named(arena, owner, rule.condition).good):
        return cue.foes
    return cue.friends if rule.do in ("heal", "shield", "bonus", "ready", "apply") else cue.others


def amounts_of(
    arena: Arena, cue: Cue, owner: Member, rule: Rule, kind: str, passing: Sequence[Member | None], spent: int
) -> dict[str, int]:
    """Empty if the rule would do nothing."""

    def amount(other: Member | None) -> int:
        return size_of(arena, cue, owner, rule, other, spent) * (-1 if rule.do == "penalty" else 1)

    if kind in ("damage", "inflict", "healing"):
        return {other.id: size for other in passing if other and (size := amount(other))}
    greatest = max(map(amount, passing), key=abs)
    if kind:
        return {"": greatest} if greatest else {}
    if rule.do in (*RESOURCE_EFFECTS, *BEFORE_DICE, "reroll", "remind"):
        return {"": greatest} if changes_something(arena, cue, owner, rule, greatest, spent) else {}
    sizes = {
        each.id: amount(each) if rule.to == "other" else greatest
        for each in recipients(arena, cue, owner, rule, passing)
        if not rule.having or has(arena, cue, owner, each, rule.having)
    }
    cast = arena.state.combatants
    return {id: size for id, size in sizes.items() if affects(arena, owner, rule, cast[id], size)}


def size_of(arena: Arena, cue: Cue, owner: Member, rule: Rule, other: Member | None, spent: int) -> int:
    match rule.scale:
        case "fixed":
            return rule.amount
        case "hr" | "lr":
            size = cue.faces[rule.scale == "lr"] if cue.faces else 0
        case "half_damage":
            size = cue.lost // 2
        case "spent":
            size = rule.amount * spent
        case "held":
            size = rule.amount * owner.resource
        case "conditions":
            size = rule.amount * sum(not held.status.good for held in cue.conditions_of(other).values()) if other else 0
        case "cooling":
            size = rule.amount * len(set(cue.me.cooling).intersection(arena.deck(cue.me)))
    return size if rule.cap is None else min(size, rule.cap)


def resource_after(arena: Arena, cue: Cue, owner: Member, rule: Rule, amount: int, held: int) -> int:
    resource = arena.kit(owner).resource
    chosen = held if cue.picks.value is None else cue.picks.value
    wanted = {"gain": held + amount, "lose": held - amount, "set": amount, "choose": chosen}[rule.do]
    return min(max(wanted, 0), resource.top if resource else 0)


def changes_something(arena: Arena, cue: Cue, owner: Member, rule: Rule, amount: int, spent: int) -> bool:
    if rule.do in RESOURCE_EFFECTS:
        held = owner.resource - (spent if rule.pay == "resource" else 0)
        return resource_after(arena, cue, owner, rule, amount, held) != held
    if rule.do == "remind":
        return True
    if cue.when != "roll" or cue.move is None:
        return False
    if rule.do == "reroll":
        return cue.faces is not None
    if rule.do == "add_element":
        return cue.move.plan.damage is not None and cue.move.element != rule.element
    return can_gain(arena, cue, cue.move, rule)


def can_gain(arena: Arena, cue: Cue, move: Move, rule: Rule) -> bool:
    if move.kind != "command" or move.added or not arena.edition.styles_add_properties:
        return False
    if cue.me.turn and cue.me.turn.property_added:
        return False
    match rule.property:
        case "overcharged":
            return (len(cue.foes) > 1) + (len(cue.friends) > 1) > move.plan.overcharged
        case "lingering":
            return not move.plan.extra_turns
        case "damaging" | "hindering":
            return move.stat is not None and bool(cue.foes)
        case "healing":
            return move.stat is not None
        case "empowering":
            return True


def recipients(arena: Arena, cue: Cue, owner: Member, rule: Rule, passing: Sequence[Member | None]) -> list[Member]:
    me = cue.me
    match rule.to:
        case "me":
            return [me]
        case "owner":
            return [owner]
        case "other":
            return [other for other in passing if other]
        case "chosen_ally" if cue.picks.ally:
            return [cue.picks.ally]
        case "chosen_enemy" if cue.picks.enemy:
            return [cue.picks.enemy]
    pool = arena.enemies(me) if rule.to in ("enemies", "chosen_enemy") else filter(standing, arena.allies(me))
    # A rule cannot find the hidden, or its cost and its log line would give them away.
    able = [each for each in pool if not each.hidden or each.id == me.id or me.npc]
    if rule.having:
        able = [each for each in able if has(arena, cue, owner, each, rule.having)]
    if rule.to == "chosen_enemy":
        return ([each for each in able if each.id in me.last_targets] or able)[:1]
    if rule.to in ("chosen_ally", "weakest_ally"):
        return sorted(able, key=lambda each: each.hp)[:1]
    return [each for each in able if rule.to != "other_allies" or each.id != me.id]


def affects(arena: Arena, owner: Member, rule: Rule, one: Member, amount: int) -> bool:
    if one.left or (one.down and not (rule.do == "heal" and arena.state.settings.revival)):
        return False
    match rule.do:
        case "apply":
            return bool(rule.condition)
        case "end":
            return bool(matching(arena, owner, one.conditions, rule.condition))
        case "ready":
            least = cooldown.cheapest(arena, one)
            return least is not None and least <= amount
        case "bonus" | "penalty":
            return amount != 0 and rule.roll in ROLL_KINDS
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
