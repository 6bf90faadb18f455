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

LINGERING = 3

OWN_SIDE = ("me", "chosen_ally", "weakest_ally", "allies", "other_allies", "covered_ally", "healed_ally", "fallen_ally")
# Strong effects that have no amount to weigh.
UNSIZED = (
    "apply",
    "cool",
    "endure",
    "negate",
    "keep_ready",
    "extra_action",
    "affinity",
    "ready",
    "take",
    "pass",
    "extra_die",
    "larger_die",
    "use_high",
    "unavoidable",
    "pierce",
)
AT_ENEMIES = {"strike", "raid", "dodge", "counterattack", "attack"}


def is_for_own_side(rule: Rule) -> bool:
    about_an_ally = rule.when == "ally_attacked" or (rule.when in grammar.HAPPENINGS and "ally" in rule.whom)
    return rule.to in OWN_SIDE or (rule.to == "other" and about_an_ally)


def is_drawback(rule: Rule, edition: Edition) -> bool:
    """It only costs its own side something, so it needs no point. Not for a custom condition's rules."""
    if rule.do in grammar.MODIFIERS:
        harmful = (rule.do == "bonus") == (rule.roll == "taken")
        return harmful and (is_for_own_side(rule) or not grammar.has_recipient(rule))
    afflicts = rule.do == "apply" and rule.condition not in (
        *edition.conditions.positive,
        lang.QUICK,
        lang.THAT_CONDITION,
    )
    harmful = afflicts or rule.do in ("damage", "lose_ip", "cool") or (rule.do, rule.affinity) == ("affinity", "weak")
    spends = rule.do in ("lose", "smaller_die") or (rule.do == "set" and rule.amount == 0)
    return (harmful and is_for_own_side(rule)) or spends


def helps_an_enemy(rule: Rule, style: Style, home: grammar.Home, edition: Edition) -> bool:
    """Whether help that it sends can reach an enemy, without its saying so."""
    if home == "condition" or not (grammar.has_recipient(rule) and grammar.is_help(rule, style, edition)):
        return False
    if rule.to == "attacker":
        return rule.when in ("ally_attacked", "hurt", "falls")
    # Healing the Zombie is a way to hurt it.
    if rule.to != "other" or any(map(grammar.asks_about_the_other, rule.ifs)) or rule.having:
        return False
    if rule.when not in grammar.WITH_DICE:
        return rule.when in ("hit", "incoming", "attacked") or (
            rule.when in grammar.HAPPENINGS and rule.whom == "anyone"
        )
    if actions := grammar.actions_named(rule):
        return not actions.isdisjoint(AT_ENEMIES)
    return home == "feature" and not any(isinstance(test, lang.NameIs | lang.PropertyIs) for test in rule.ifs)


def kinds_for(rule: Rule, edition: Edition) -> tuple[FeatureKind, ...]:
    """The kinds of feature that buy this effect, the likeliest first."""
    match rule.do:
        case "damage":
            return ("damage",)
        case "heal":
            return ("heal",)
        case "bonus":
            by_roll: dict[str, FeatureKind] = {"damage": "damage", "healing": "heal", "inflict": "hinder"}
            if rule.roll == "taken":
                return ("hinder", "damage")
            return (by_roll[rule.roll], "support") if rule.roll in by_roll else ("support",)
        case "penalty":
            return ("hinder",) if grammar.has_recipient(rule) and rule.roll != "taken" else ("support", "hinder")
        case "apply" if rule.condition == lang.QUICK:
            return ("support",)
        case "extend" | "shorten" | "take" | "pass":
            return ("hinder", "support")
        case "lose_ip" | "cool":
            return ("hinder",)
        case "affinity":
            return ("hinder", "damage") if rule.affinity == "weak" else ("support",)
        case "apply":
            is_that = rule.condition == lang.THAT_CONDITION
            return ("hinder", "support") if is_that else kinds_that_apply(edition.conditions.get(rule.condition))
        case "end":
            positive = (*edition.conditions.positive, lang.ANY_POSITIVE)
            return ("hinder",) if rule.condition in positive else ("support", "heal")
        case "shield":
            return ("support", "heal")
        case "breach" | "add_element" | "extra_die" | "larger_die" | "use_high" | "unavoidable" | "pierce":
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
    if rule.pay == "resource" or (stylish and rule.pay in grammar.POINTS):
        return WHEN_PAID
    # What waits for a condition to run out comes once, late, and only if nobody Cleanses it.
    if rule.scale != "fixed" or rule.when == "runs_out":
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
        and (purpose(first), first.when, first.whom) == (purpose(second), second.when, second.whom)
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
