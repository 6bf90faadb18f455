"""What style rules would do, found without changing the fight: for refusals, menus and odds."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from rules.command.fight.arena import Arena
from rules.command.fight.conditions import carries_rules
from rules.command.fight.kit import Kit
from rules.command.fight.moves import Move, Source, bare_attack, basic_moves, with_element, with_property
from rules.command.fight.state import Attack, Member
from rules.command.fight.style.evaluation import (
    Firing,
    judge,
    likely_enemies,
    modifies_roll,
    owner_of,
    resource_after,
    sources_at,
    terms_for,
    use_up,
)
from rules.command.fight.style.occasion import MoveTest, Occasion, fits
from rules.command.style_language import Rule
from rules.command.styles.grammar import BEFORE_DICE, RESOURCE_EFFECTS, WITH_DICE
from rules.common.lines import Term
from rules.common.state import Viewer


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
    for source in sources if arena.state.fighting else ():
        if arena.allowance.is_spent:
            break
        if firing := judge(arena, occasion, source):
            previewed.append(firing)
            rule = source.rule
            use_up(occasion, firing)
            if rule.pay == "hp":
                me.hp -= firing.spent
            elif rule.pay == "resource" and firing.owner is me:
                me.resource -= firing.spent
            elif rule.pay == "condition":
                me.conditions = {key: held for key, held in me.conditions.items() if key != source.borne}
            if rule.do in RESOURCE_EFFECTS and firing.owner is me:
                me.resource = resource_after(arena, occasion, me, rule, firing.amount, me.resource)
            elif rule.do in BEFORE_DICE:
                reshape(arena, occasion, rule)
    return previewed


def reshape(arena: Arena, occasion: Occasion, rule: Rule) -> None:
    assert occasion.move
    if rule.do == "add_element":
        occasion.move = with_element(occasion.move, rule.element)
    else:
        occasion.move = with_property(occasion.move, rule, arena.edition)
        occasion.rolls = occasion.move.rolls
        if occasion.move.behaviour.attacks and not occasion.foes:
            occasion.foes = likely_enemies(arena, occasion)[:1]


def phases(sources: Iterable[Source]) -> tuple[list[Source], list[Source], list[Source]]:
    """An action's rules: those that run before the dice, the rerolls, and the rest."""
    before: list[Source] = []
    rerolls: list[Source] = []
    after: list[Source] = []
    for source in sources:
        (before if source.rule.do in BEFORE_DICE else rerolls if source.rule.do == "reroll" else after).append(source)
    return before, rerolls, after


def rules_may_apply(arena: Arena, one: Member, move: Move) -> bool:
    """False where no rule can bear on this action, whatever the state. That spares menus most of their work."""
    if not one.styled:
        return False
    return own_rules_may_apply(arena.kit(one), move) or any(carries_rules(arena, key) for key in one.conditions)


@lru_cache(maxsize=4096)
def own_rules_may_apply(kit: Kit, move: Move) -> bool:
    # A rule that reshapes the move passes these tests itself, so they need only the move as it is now.
    rules = [each.rule for home in (kit.rules, move.rules) for when in home if when in WITH_DICE for each in home[when]]
    return any(
        (not modifies_roll(rule) or rule.roll in (*move.rolls, "any"))
        and all(fits(move, test) != test.negated for test in rule.ifs if isinstance(test, MoveTest))
        for rule in rules
    )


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


def incoming_occasion(me: Member, attackers: Sequence[Member], move: Move, damaging: bool) -> Occasion:
    return Occasion("incoming", me, move, attackers, damaging=damaging)


def preview_taken(arena: Arena, copy: Member, attackers: Sequence[Member], move: Move, viewer: Viewer) -> list[Term]:
    """What the target's own rules would add to or take from an attack's damage."""
    if arena.allowance.is_spent:
        return []
    occasion = incoming_occasion(copy, attackers, move, True)
    occasion.viewer = viewer
    return terms_for(preview(arena, occasion, known_to(arena, viewer, copy, sources_at(arena, occasion))), "taken")
