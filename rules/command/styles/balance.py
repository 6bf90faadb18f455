"""What a rule is worth: which kind of feature pays for it, how strong it gets, and whether another repeats it."""

from rules.command import style_language as lang
from rules.command.conditions import Condition
from rules.command.editions import Edition
from rules.command.style_language import AnyIf, FeatureKind, Rule, Style
from rules.command.styles import grammar

RULE_OF_TWO = 2
WHEN_CONDITIONAL = 3
WHEN_VARIABLE = 4
WHEN_PAID = 6

OWN_SIDE = ("me", "chosen_ally", "weakest_ally", "allies", "other_allies")


def is_drawback(rule: Rule, edition: Edition) -> bool:
    """It only costs its own side something, so it needs no point. Not for a custom condition's rules."""
    if rule.do in grammar.MODIFIERS and not grammar.is_timed_modifier(rule):
        return (rule.do == "bonus") == (rule.when == "incoming")
    afflicts = rule.do == "apply" and rule.condition not in edition.conditions.positive
    harmful = afflicts or rule.do in ("damage", "penalty")
    own_side = rule.to in OWN_SIDE or (rule.to, rule.when) == ("other", "ally_attacked")
    return (harmful and own_side) or rule.do == "lose" or (rule.do == "set" and rule.amount == 0)


def kinds_for(rule: Rule, edition: Edition) -> tuple[FeatureKind, ...]:
    """The kinds of feature that buy this effect, the likeliest first."""
    match rule.do:
        case "damage":
            return ("damage",)
        case "heal":
            return ("heal",)
        case "bonus":
            by_roll: dict[str, FeatureKind] = {"damage": "damage", "healing": "heal", "inflict": "hinder"}
            return (by_roll[rule.roll], "support") if rule.roll in by_roll else ("support",)
        case "penalty":
            return ("hinder",) if grammar.is_timed_modifier(rule) else ("support", "hinder")
        case "apply":
            return kinds_that_apply(edition.conditions.get(rule.condition))
        case "end":
            positive = (*edition.conditions.positive, lang.ANY_POSITIVE)
            return ("hinder",) if rule.condition in positive else ("support", "heal")
        case "shield":
            return ("support", "heal")
        case "add_element":
            return ("support", "damage")
        case "add_property":
            return ("property",)
        case "gain" | "lose" | "set" | "choose":
            return ("resource", "generator")
    return ("support",)


def kinds_that_apply(condition: Condition | None) -> tuple[FeatureKind, ...]:
    """A condition that is itself healing or damage can be bought as that too."""
    if condition is None:
        return ("hinder",)
    fitting: dict[FeatureKind, bool] = {
        "support": condition.positive,
        "hinder": not condition.positive,
        "heal": condition.heals > 0,
        "damage": condition.deals_damage,
    }
    return tuple(kind for kind, fits in fitting.items() if fits)


def peak(rule: Rule, style: Style) -> int | None:
    """The most that its amount can come to, or None if the rule sets no bound."""
    top = style.resource.top if style.resource else 0
    paid = max(rule.cost, rule.cost_up_to or 0)
    times = {"fixed": 1, "held": top, "spent": min(paid, top) if rule.pay == "resource" else paid}.get(rule.scale)
    if times is None:
        return rule.cap
    if rule.cap is None or rule.scale == "fixed":
        return rule.amount * times
    return min(rule.amount * times, rule.cap)


def allowance(rule: Rule, stylish: bool) -> int:
    """How far the rulebook's precedents let this rule's amount go."""
    if rule.pay == "resource" or (stylish and rule.pay == "hp"):
        return WHEN_PAID
    if rule.scale != "fixed":
        return WHEN_VARIABLE
    conditional = any(test != lang.PropertyIs(property="stylish") for test in rule.ifs)
    return WHEN_CONDITIONAL if stylish and conditional else RULE_OF_TWO


def purpose(rule: Rule) -> tuple[str, ...]:
    """What it does, whatever its size and its ifs."""
    return (rule.do, rule.roll) if rule.do in grammar.MODIFIERS else (rule.do,)


def stack(first: Rule, second: Rule) -> bool:
    """Whether the two can add up to one larger effect."""
    return (
        first.do in grammar.POTENT
        and (purpose(first), first.when) == (purpose(second), second.when)
        and (not grammar.has_recipient(first) or (first.to, first.having) == (second.to, second.having))
        and not any(exclusive(one, other) for one in first.ifs for other in second.ifs)
    )


def exclusive(one: AnyIf, other: AnyIf) -> bool:
    """Whether the two plainly never hold together."""
    if one.negated != other.negated:
        return type(one) is type(other) and all(
            getattr(one, name) == getattr(other, name) for name in one.__struct_fields__ if name != "negated"
        )
    if one.negated:
        return False
    match one, other:
        case lang.ResourceIs(compare="exactly", number=first), lang.ResourceIs(compare="exactly", number=second):
            return first != second
        case lang.StatIs(stats=these), lang.StatIs(stats=those):
            return not set(these) & set(those)
        case lang.ElementIs(elements=some), lang.ElementIs(elements=others):
            return not set(some) & set(others)
        case lang.ActionIs(actions=mine), lang.ActionIs(actions=theirs):
            return not set(mine) & set(theirs) and not {"attack", "command", "provision"} & {*mine, *theirs}
    return False
