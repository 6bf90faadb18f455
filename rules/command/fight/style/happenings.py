"""What style rules do once a step's own effects are done: answering what has happened, and keeping up auras."""

from collections.abc import Sequence

from rules.command.fight.arena import Fight, Happening
from rules.command.fight.moves import Source
from rules.command.fight.state import Member
from rules.command.fight.style import effects
from rules.command.fight.style.auras import refresh_auras
from rules.command.fight.style.evaluation import borne_sources, rules_at
from rules.command.fight.style.occasion import Occasion, in_sight, parties
from rules.command.style_language import ConditionIs
from rules.command.styles.grammar import WITH_CONDITION

# Who a happening's subject is to me, for each word that takes that in.
HEARD = {"me": ("me",), "other_ally": ("ally",), "ally": ("me", "ally"), "enemy": ("enemy",)}


def follow_step(fight: Fight) -> None:
    answer_all(fight)
    refresh_auras(fight)
    if not fight.state.fighting:
        # With no turns to count, each step is one.
        for one in fight.state.combatants.values():
            one.fired = {}


def answer_all(fight: Fight) -> None:
    """What they cause is answered in turn. It ends, since no rule answers one chain twice about one combatant."""
    waiting = fight.play.happened
    if not waiting:
        return
    watchers = [one for one in fight.state.combatants.values() if one.styled and not one.left]
    # The list grows as it is gone through.
    for happening in waiting:
        answered, count = happening.answered or set(), len(waiting)
        for me in watchers:
            if fight.allowance.is_spent:
                break
            if (sources := rules_for(fight, me, happening)) and in_sight(me, [happening.one]):
                answer(fight, me, happening, sources, answered)
        for caused in waiting[count:]:
            caused.answered = answered
    waiting.clear()


def rules_for(fight: Fight, me: Member, happening: Happening) -> Sequence[Source]:
    """Those of a condition that it has just lost still answer."""
    if me is not happening.one:
        may_answer = me.conditions or happening.when in fight.kit(me).rules
        return rules_at(fight, me, happening.when, happening.move) if may_answer else ()
    held, fell_with = happening.held, happening.fell_with if me.down else None
    sources = rules_at(fight, me, happening.when, happening.move, fell_with)
    if held and held.status.key not in (me.conditions if fell_with is None else fell_with):
        return (*sources, *borne_sources(fight, held.status.key, happening.when))
    return sources


def answer(
    fight: Fight, me: Member, happening: Happening, sources: Sequence[Source], answered: set[tuple[str, str, str]]
) -> None:
    one, held, cause = happening.one, happening.held, fight.state.combatants.get(happening.by)
    occasion = Occasion(happening.when, me, happening.move, (one,), attackers=[cause] if cause else (), held=held)
    occasion.aimed_at = happening.targets
    if happening.amount:
        occasion.counts = {"damage" if happening.when == "hurt" else "healing": happening.amount}
    if happening.fell_with is not None and one.down:
        occasion.fell_with = {one.id: happening.fell_with}
    for source in sources:
        key = (me.id, source.key, one.id)
        if key not in answered and is_about(source, me, happening) and effects.run(fight, occasion, [source]):
            answered.add(key)


def is_about(source: Source, me: Member, happening: Happening) -> bool:
    rule = source.rule
    if rule.whom != "anyone" and parties(me, me, happening.one)[0] not in HEARD[rule.whom]:
        return False
    names_one = any(isinstance(test, ConditionIs) for test in rule.ifs)
    if source.borne and rule.when in WITH_CONDITION and rule.whom == "me" and not names_one:
        return happening.held is not None and happening.held.status.key == source.borne
    return True
