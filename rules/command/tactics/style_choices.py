"""The part of a style that standing orders can use: buttons and offers that plainly help."""

from functools import lru_cache

from rules.command.fight.arena import Arena
from rules.command.fight.buttons import buttons, why_not_press
from rules.command.fight.intents import Press
from rules.command.fight.moves import Move, Source
from rules.command.fight.state import Member
from rules.command.fight.style.evaluation import affordable, is_offered, owner_of, rules_at
from rules.command.fight.style.occasion import NO_PICKS
from rules.command.fight.style.preview import rules_may_apply
from rules.command.style_language import Rule

# Whether these are worth their cost takes a player to say.
JUDGED_EFFECTS = frozenset(
    {"lose", "set", "choose", "add_property", "add_element", "remind", "smaller_die", "swap_dice", "use_stat"}
)


def is_simple(rule: Rule) -> bool:
    """Whether orders can decide on it. A button must also run out, or it would be pressed for ever."""
    if rule.do in JUDGED_EFFECTS or rule.pay in ("hp", "ip") or rule.when == "turn_end" or rule.roll == "cooldown":
        return False
    drains = rule.pay == "resource" and rule.cost > 0 and rule.do != "gain"
    return rule.when != "button" or rule.limit != "none" or drains


@lru_cache(maxsize=1024)
def are_simple(*sources: Source) -> bool:
    return all(is_simple(source.rule) for source in sources)


def press(arena: Arena, one: Member) -> Press | None:
    for name, sources in buttons(arena, one).items():
        if are_simple(*sources) and not why_not_press(arena, one, sources, NO_PICKS):
            return Press(actor=one.id, name=name)
    return None


def offers(arena: Arena, one: Member, move: Move) -> tuple[str, ...]:
    """What to tick with the move. Rules that share a name go together, and one that does not apply costs nothing."""
    if not rules_may_apply(arena, one, move):
        return ()
    offered: dict[str, list[Source]] = {}
    for source in (*rules_at(arena, one, "roll", move), *rules_at(arena, one, "acted", move)):
        if is_offered(source.rule):
            offered.setdefault(source.name, []).append(source)
    ticks = []
    for sources in offered.values():
        costs = [affordable(source.rule, one, owner_of(arena, one, source)) for source in sources]
        if all(costs) and are_simple(*sources):
            ticks += [f"{source.key}={cost[-1]}" for source, cost in zip(sources, costs, strict=True)]
    return tuple(ticks)
