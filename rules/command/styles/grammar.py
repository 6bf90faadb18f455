"""Which words go together. The builder offers what is listed here, and the check refuses the rest."""

from typing import Literal, get_args

from rules.command import style_language as lang
from rules.command.style_language import Effect, Feature, Modified, Moment, Recipient, Rule, Scale
from rules.command.terms import ROLL_KINDS

Home = Literal["feature", "condition", "stylish"]

MOMENTS: tuple[Moment, ...] = get_args(Moment)
WITH_DICE = ("roll", "acted")
WITH_OUTCOME = ("hit", "attacked", "ally_attacked")
# These are also the moments that have another party.
WITH_ACTION = (*WITH_DICE, *WITH_OUTCOME, "incoming")
# A question at any other moment would hold up someone else's turn.
MAY_OFFER = ("roll", "acted", "turn_end")

MODIFIERS = ("bonus", "penalty")
RESOURCE_EFFECTS = ("gain", "lose", "set", "choose")
BEFORE_DICE = ("add_property", "add_element")
# The effects whose size the Rule of Two is about.
POTENT = (*MODIFIERS, "damage", "heal", "shield")

ONLY_AT: dict[Effect, Moment] = {"add_property": "roll", "add_element": "roll", "reroll": "roll", "choose": "button"}


def home_of(feature: Feature) -> Home:
    return "condition" if feature.is_condition else "feature"


def moments(home: Home) -> tuple[Moment, ...]:
    if home == "stylish":
        return ("roll", "acted", "hit")
    return tuple(each for each in MOMENTS if not (home == "condition" and each == "fight_start"))


def effects(rule: Rule) -> tuple[Effect, ...]:
    return tuple(each for each in get_args(Effect) if ONLY_AT.get(each, rule.when) == rule.when)


def rolls(rule: Rule) -> tuple[Modified, ...]:
    if rule.when == "incoming":
        return ("taken",)
    return (*ROLL_KINDS, "any") if rule.when == "roll" else ROLL_KINDS


def is_timed_modifier(rule: Rule) -> bool:
    return rule.do in MODIFIERS and rule.when not in ("roll", "incoming")


def is_cooldown_roll(rule: Rule) -> bool:
    return rule.when == "roll" and rule.do in MODIFIERS and rule.roll == "cooldown"


def has_recipient(rule: Rule) -> bool:
    return rule.do in ("damage", "heal", "shield", "apply", "end", "ready") or is_timed_modifier(rule)


def has_amount(rule: Rule) -> bool:
    return rule.do in (*POTENT, "gain", "lose", "set", "ready")


def has_scale(rule: Rule) -> bool:
    return has_amount(rule) and rule.do not in ("set", "ready")


def reads_die_or_damage(rule: Rule) -> bool:
    return has_scale(rule) and rule.scale in ("lr", "hr", "half_damage")


def names_condition(rule: Rule) -> bool:
    return rule.do in ("apply", "end") or (rule.do == "add_property" and rule.property in ("empowering", "hindering"))


def has_action(rule: Rule) -> bool:
    return rule.when in WITH_ACTION and not is_cooldown_roll(rule)


def has_dice(rule: Rule) -> bool:
    return rule.when in WITH_DICE and rule.do not in BEFORE_DICE and not is_cooldown_roll(rule)


def recipients(rule: Rule, home: Home) -> tuple[Recipient, ...]:
    lacking = {"owner": home != "condition", "other": not has_action(rule), "attacker": rule.when != "ally_attacked"}
    return tuple(each for each in get_args(Recipient) if not lacking.get(each))


def scales(rule: Rule, home: Home) -> tuple[Scale, ...]:
    lacking = {
        "lr": not has_dice(rule),
        "hr": not has_dice(rule) or home == "condition",
        "half_damage": rule.when not in WITH_OUTCOME,
        "spent": rule.pay not in ("resource", "hp"),
        "conditions": not has_action(rule),
    }
    return tuple(each for each in get_args(Scale) if not lacking.get(each))


def can_ask(rule: Rule, test: lang.AnyIf) -> bool:
    """Whether the rule's moment has the thing that this if asks about."""
    match test:
        case lang.ActionIs() | lang.NameIs() | lang.StatIs() | lang.ElementIs() | lang.PropertyIs() | lang.OtherIs():
            return has_action(rule)
        case lang.HasCondition(who="other") | lang.HpIs(who="other"):
            return has_action(rule)
        case lang.OutcomeIs():
            return rule.when in WITH_OUTCOME
        case lang.Doubles() | lang.DieIs():
            return has_dice(rule)
        case lang.SameTarget():
            return rule.when in WITH_DICE and has_action(rule)
    return True


def reads_resource(rule: Rule) -> bool:
    return (
        rule.pay == "resource"
        or (has_scale(rule) and rule.scale == "held")
        or any(isinstance(test, lang.ResourceIs) for test in rule.ifs)
    )


def is_for_stylish(rule: Rule) -> bool:
    return lang.PropertyIs(property="stylish") in rule.ifs
