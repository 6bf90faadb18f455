"""Auras. They are written on those whom they reach, so that rolls, odds and cards all read the same ones."""

from collections.abc import Iterable, Iterator

from rules.command.fight.arena import Arena, standing
from rules.command.fight.moves import Source
from rules.command.fight.state import Aura, Member
from rules.command.fight.style.evaluation import owner_of, recipients, rules_at, size_of
from rules.command.fight.style.occasion import Occasion, has, holds
from rules.command.style_language import MoveTest
from rules.command.styles.grammar import MODIFIERS

# On one combatant. They are stored with every step.
MOST_AURAS = 10


def refresh_auras(arena: Arena) -> None:
    reaching: dict[str, dict[tuple[object, ...], Aura]] = {}
    for holder in arena.state.combatants.values() if arena.state.fighting else ():
        if holder.styled and standing(holder) and (sources := rules_at(arena, holder, "aura")):
            for one, aura in auras_from(arena, holder, sources):
                # Of two with one name, the stronger stands.
                auras, key = reaching.setdefault(one.id, {}), (aura.name, aura.roll, aura.ifs, aura.term)
                auras[key] = max(auras.get(key, aura), aura, key=lambda each: abs(each.amount))
    for one in arena.state.combatants.values():
        if one.auras or one.id in reaching:
            one.auras = tuple(reaching.get(one.id, {}).values())[:MOST_AURAS]


def auras_from(arena: Arena, holder: Member, sources: Iterable[Source]) -> Iterator[tuple[Member, Aura]]:
    occasion = Occasion("aura", holder)
    for source in sources:
        rule, owner = source.rule, owner_of(arena, holder, source)
        if rule.do not in (*MODIFIERS, "affinity") or arena.allowance.is_spent:
            continue
        of_the_action = tuple(test for test in rule.ifs if isinstance(test, MoveTest))
        tests = [test for test in rule.ifs if test not in of_the_action]
        among = recipients(arena, occasion, owner, rule, ())
        arena.allowance.checks -= len(among) * max(1, len(tests))
        for one in among[:1] if rule.to == "weakest_ally" else among:
            # On anyone in view, an aura from the hidden would give them away.
            if not standing(one) or (holder.hidden and not one.hidden):
                continue
            if rule.having and not has(arena, occasion, owner, one, rule.having, rule.mine):
                continue
            if not all(holds(arena, occasion, owner, one, test) for test in tests):
                continue
            if rule.do == "affinity":
                yield one, Aura(source.name, rule.affinity, 0, term=arena.edition.term_id(rule.condition))
            elif amount := size_of(arena, occasion, owner, rule, one, 0):
                yield one, Aura(source.name, rule.roll, amount if rule.do == "bonus" else -amount, of_the_action)
