"""What style rules would do, found without changing the fight: for refusals, menus and odds."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules.command.fight.arena import Arena
from rules.command.fight.attacks import GuardChoice, blow_of, plain_amount
from rules.command.fight.conditions import bears_rules
from rules.command.fight.kit import Kit
from rules.command.fight.moves import Move, Source, altered, bare_attack, basic_moves, with_element, with_property
from rules.command.fight.rolls import modifiers
from rules.command.fight.state import Attack, Member
from rules.command.fight.style.evaluation import (
    Firing,
    can_fit,
    judge,
    likely_enemies,
    owner_of,
    resource_after,
    sources_at,
    terms_for,
    use_up,
)
from rules.command.fight.style.occasion import Occasion, matching
from rules.command.style_language import HpIs, Rule
from rules.command.styles.grammar import BEFORE_DICE, MORE_DICE, RESOURCE_EFFECTS, WITH_DICE, forms_asked
from rules.common.lines import Term
from rules.common.state import GM, Viewer


def trial_copy(one: Member, next_turn: bool = True) -> Member:
    """A copy whose HP, defences and resource can be spent. One between turns starts its next afresh."""
    if one.fired and next_turn and not one.acting:
        return replace(one, fired=fired_this_fight(one))
    return replace(one, fired=dict(one.fired))


def fired_this_fight(one: Member) -> dict[str, str]:
    return {key: span for key, span in one.fired.items() if span == "fight"}


def preview(arena: Arena, occasion: Occasion, sources: Iterable[Source]) -> list[Firing]:
    """`occasion.me` must be a trial copy: it pays, and gains and loses its resource. Nobody else is touched."""
    me, previewed = occasion.me, []
    for source in sources:
        if arena.allowance.is_spent:
            break
        if firing := judge(arena, occasion, source):
            previewed.append(firing)
            rule = source.rule
            use_up(occasion, firing)
            if rule.pay == "hp":
                me.hp -= firing.spent
            elif rule.pay == "ip":
                me.ip -= firing.spent
            elif rule.pay == "element" and firing.owner is me:
                me.remembered = None
            elif rule.pay == "resource" and firing.owner is me:
                me.resource -= firing.spent
            elif rule.pay == "condition":
                me.conditions = {key: held for key, held in me.conditions.items() if key != source.borne}
            elif spent := forms_spent(arena, me, firing):
                me.conditions = {key: held for key, held in me.conditions.items() if key not in spent}
            if rule.do in RESOURCE_EFFECTS and firing.owner is me:
                me.resource = resource_after(arena, occasion, me, rule, firing.amount, me.resource)
            elif rule.do in BEFORE_DICE:
                reshape(arena, occasion, firing)
    return previewed


def forms_spent(arena: Arena, me: Member, firing: Firing) -> list[str]:
    rule, owner = firing.source.rule, firing.owner
    if rule.pay != "form":
        return []
    asked = forms_asked(rule, arena.kit(owner).style)
    return [key for name in dict.fromkeys(asked) for key in matching(arena, owner, me.conditions, name)]


def reshape(arena: Arena, occasion: Occasion, firing: Firing) -> None:
    assert occasion.move
    rule = firing.source.rule
    if rule.do == "add_element":
        occasion.move = with_element(occasion.move, firing.element)
    elif rule.do != "add_property":
        occasion.move = altered(occasion.move, rule, firing.amount)
    else:
        occasion.move = with_property(occasion.move, rule, arena.edition)
        occasion.rolls = occasion.move.rolls
        if occasion.move.behaviour.attacks and not occasion.foes:
            occasion.foes = likely_enemies(arena, occasion)[:1]


class Phases(Struct, frozen=True):
    """An action's rules: those that run before the dice, those that roll more, and the rest."""

    before: tuple[Source, ...]
    rerolls: tuple[Source, ...]
    after: tuple[Source, ...]
    dice_hang_on_hp: bool


@lru_cache(maxsize=512)
def phases(sources: tuple[Source, ...]) -> Phases:
    return Phases(
        tuple(each for each in sources if each.rule.do in BEFORE_DICE),
        tuple(each for each in sources if each.rule.do in MORE_DICE),
        tuple(each for each in sources if each.rule.do not in (*BEFORE_DICE, *MORE_DICE)),
        any(dice_hang_on_hp(each.rule) for each in sources),
    )


def dice_hang_on_hp(rule: Rule) -> bool:
    """Whether the other party's HP, which may be a secret, can change the number or the size of the dice."""
    asks = any(isinstance(test, HpIs) and test.who == "other" for test in rule.ifs)
    return asks and rule.do in (*MORE_DICE, "add_property", "larger_die", "smaller_die", "use_stat")


def rules_may_apply(arena: Arena, one: Member, move: Move) -> bool:
    """False where no rule can bear on this action, whatever the state. That spares menus most of their work."""
    if not one.styled:
        return False
    return own_rules_may_apply(arena.kit(one), move) or bears_rules(arena, one.conditions)


@lru_cache(maxsize=4096)
def own_rules_may_apply(kit: Kit, move: Move) -> bool:
    # A rule that reshapes the move passes these tests itself, so they need only the move as it is now.
    rules = [each.rule for home in (kit.rules, move.rules) for when in home if when in WITH_DICE for each in home[when]]
    return any(can_fit(rule, move) for rule in rules)


def known_to(arena: Arena, viewer: Viewer, me: Member, sources: Iterable[Source]) -> list[Source]:
    """An NPC's style is the GM's secret, even in a condition that someone else bears."""
    return [source for source in sources if viewer.knows(owner_of(arena, me, source))]


def move_behind(arena: Arena, attack: Attack) -> Move:
    """The action that made an attack, as style rules see it."""
    modes: Sequence[Move] = ()
    if attack.kind != "basic":
        kit = arena.kit(arena.state.combatants[attack.by])
        modes = (kit.commands if attack.kind == "command" else kit.provisions).get(attack.name, ())
    elif attack.action:
        modes = (basic_moves(arena.edition)[attack.action],)
    # It is on no sheet if the GM improvised it, or if its attacker has changed form since.
    move = modes[attack.mode - 1] if attack.mode <= len(modes) else bare_attack(attack.kind, attack.name, arena.edition)
    if attack.added:
        move = with_property(move, Rule(property=attack.added), arena.edition)
    return move if move.element == attack.element else with_element(move, attack.element)


def standing_terms(arena: Arena, one: Member, attack: Attack) -> tuple[Term, ...]:
    """What its timed modifiers and auras add to the damage that it takes from an attack."""
    return modifiers(one, "taken", move_behind(arena, attack) if one.auras else None)


def price_of(arena: Arena, one: Member, move: Move) -> int:
    """A provision's IP, less any discount."""
    if not rules_may_apply(arena, one, move):
        return move.cost
    occasion = Occasion("roll", trial_copy(one), move, rolls=move.rolls)
    preview(arena, occasion, [each for each in sources_at(arena, occasion) if each.rule.do == "discount"])
    return (occasion.move or move).cost


def incoming_occasion(me: Member, attackers: Sequence[Member], move: Move, damaging: bool) -> Occasion:
    return Occasion("incoming", me, move, attackers, damaging=damaging)


def cost_of(arena: Arena, one: Member, attack: Attack, choice: GuardChoice = "default", viewer: Viewer = GM) -> int:
    """The HP that it would lose, before its own rules have their say."""
    plain = plain_amount(attack, arena.edition.modifier_cap, standing_terms(arena, one, attack))
    return blow_of(arena, one, attack, plain, choice, viewer).lost


def preview_taken(
    arena: Arena, copy: Member, attackers: Sequence[Member], move: Move, viewer: Viewer, cost: int | None = None
) -> list[Term]:
    """What the target's own rules would add to or take from an attack's damage. `cost` is None until it is rolled."""
    if arena.allowance.is_spent:
        return []
    occasion = incoming_occasion(copy, attackers, move, True)
    occasion.counts = {} if cost is None else {"damage": cost}
    occasion.viewer = viewer
    return terms_for(preview(arena, occasion, known_to(arena, viewer, copy, sources_at(arena, occasion))), "taken")
