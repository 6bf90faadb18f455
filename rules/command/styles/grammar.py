"""Which words go together. The builder offers what is listed here, and the check refuses the rest."""

from functools import cache
from typing import Literal, get_args

from rules.command import style_language as lang
from rules.command.editions import Edition
from rules.command.style_language import Effect, Feature, Modified, Moment, Recipient, Rule, Scale, Style, Tally
from rules.command.terms import ROLL_KINDS
from rules.names import named

Home = Literal["feature", "condition", "stylish"]

MOMENTS: tuple[Moment, ...] = get_args(Moment)
WITH_DICE = ("roll", "acted")
WITH_OUTCOME = ("hit", "attacked", "ally_attacked")
WITH_ACTION = (*WITH_DICE, *WITH_OUTCOME, "incoming", "acts")
WITH_CONDITION = ("gains", "loses", "runs_out")
HAPPENINGS = ("hurt", "healed", "falls", "revived", *WITH_CONDITION, "readied", "acts")
# A question at any other moment would hold up someone else's turn.
MAY_OFFER = ("roll", "acted", "turn_end")

MODIFIERS = ("bonus", "penalty")
RESOURCE_EFFECTS = ("gain", "lose", "set", "choose")
# These change the action itself, so they are decided before its dice.
BEFORE_DICE = ("add_property", "add_element", *get_args(lang.Alteration))
MORE_DICE = ("reroll", "extra_die")
# These look for a condition that somebody has.
ON_HELD = ("end", "extend", "shorten", "take", "pass")
# The effects whose size the Rule of Two is about.
POTENT = (
    *MODIFIERS,
    "damage",
    "heal",
    "shield",
    "gain_ip",
    "lose_ip",
    "discount",
    "extend",
    "shorten",
    "guard",
    "breach",
)
# The costs that are counted in points.
POINTS = ("resource", "hp", "ip")

ONLY_AT: dict[str, Moment] = {
    **dict.fromkeys((*BEFORE_DICE, *MORE_DICE), "roll"),
    "choose": "button",
    "endure": "incoming",
    "negate": "incoming",
    "keep_ready": "acted",
    "affinity": "aura",
}
TALLIES: tuple[Tally, ...] = get_args(Tally)
SCALES: tuple[Scale, ...] = ("fixed", "lr", "hr", "half_damage", "half_healing", "spent", "held", *TALLIES)
ABOUT_THE_OTHER = ("conditions", "their_positives", "spare_healing")
MANY = ("allies", "other_allies", "enemies", "other_enemies")


def home_of(feature: Feature) -> Home:
    return "condition" if feature.is_condition else "feature"


def moments(home: Home) -> tuple[Moment, ...]:
    if home == "stylish":
        return ("roll", "acted", "hit")
    return tuple(each for each in MOMENTS if not (home == "condition" and each == "fight_start"))


def whoms(rule: Rule) -> tuple[lang.Whom, ...]:
    """My own action has a moment of its own."""
    return ("other_ally", "enemy") if rule.when == "acts" else get_args(lang.Whom)


def has_effect(edition: Edition, effect: str) -> bool:
    """A Breach can be given only where it is a bonus that waits for an attack."""
    return effect != "breach" or edition.breach == "boosts_next_attack"


@cache
def effects(when: Moment) -> tuple[Effect, ...]:
    if when == "aura":
        return ("bonus", "penalty", "affinity")
    fitting = (each for each in get_args(Effect) if ONLY_AT.get(each, when) == when)
    lacking = {
        "learn": when not in WITH_ACTION,
        "extra_action": when in ("fight_start", "turn_end", "cooldown"),
    }
    return tuple(each for each in fitting if not lacking.get(each))


def rolls(rule: Rule) -> tuple[Modified, ...]:
    if rule.when == "incoming":
        return ("taken",)
    return (
        (*ROLL_KINDS, "breach", "any")
        if rule.when == "roll"
        else (*ROLL_KINDS, "breach", "any", "taken", "received", "dice")
    )


def payments(rule: Rule, home: Home) -> tuple[str, ...]:
    if rule.when == "aura":
        return ("nothing",)
    return ("nothing", *POINTS, "element", "form", *["condition"] * (home == "condition"))


def may_offer(rule: Rule) -> bool:
    """What a provision costs has to be known before it is chosen."""
    return rule.when in MAY_OFFER and rule.do != "discount"


def is_timed_modifier(rule: Rule) -> bool:
    return rule.do in MODIFIERS and rule.when not in ("roll", "incoming", "aura")


def is_cooldown_roll(rule: Rule) -> bool:
    return rule.when == "roll" and rule.do in MODIFIERS and rule.roll == "cooldown"


def has_recipient(rule: Rule) -> bool:
    sent = rule.do in (
        "damage",
        "heal",
        "shield",
        "apply",
        "ready",
        "gain_ip",
        "lose_ip",
        "guard",
        "breach",
        "cool",
        *ON_HELD,
    )
    return sent or is_timed_modifier(rule) or rule.when == "aura"


def has_amount(rule: Rule) -> bool:
    return rule.do in (*POTENT, "gain", "lose", "set", "ready")


def has_scale(rule: Rule) -> bool:
    return has_amount(rule) and rule.do not in ("set", "ready")


def has_turns(rule: Rule) -> bool:
    return rule.do in ("apply", "set", "choose") or (may_wait(rule) and not rule.once)


def may_wait(rule: Rule) -> bool:
    """Whether what it gives can wait to be used, in place of lasting so many turns."""
    return rule.do == "enter" or is_timed_modifier(rule)


def forms_asked(rule: Rule, style: Style) -> list[str]:
    """Those that its ifs ask me to have."""
    tests = (test for test in rule.ifs if isinstance(test, lang.HasCondition) and test.who == "me" and not test.negated)
    return [test.condition for test in tests if test.condition in style.forms]


def element_sources(rule: Rule) -> tuple[str, ...]:
    """Empty for an effect that has no element."""
    if rule.do == "add_element":
        return ("named", "remembered")
    return ("none", "named", *["action"] * has_action(rule), "remembered") if rule.do == "damage" else ()


def element_source(rule: Rule) -> str:
    if rule.do == "add_element":
        return "named" if rule.element_from == "none" else rule.element_from
    return rule.element_from if rule.do == "damage" else "none"


def reads_die_or_damage(rule: Rule) -> bool:
    return has_scale(rule) and rule.scale in ("lr", "hr", "half_damage", "half_healing")


def names_condition(rule: Rule) -> bool:
    adds = rule.do == "add_property" and rule.property in ("empowering", "hindering")
    return adds or rule.do in ("apply", "affinity", *ON_HELD)


def has_action(rule: Rule) -> bool:
    return rule.when in WITH_ACTION and not is_cooldown_roll(rule)


def has_other(rule: Rule) -> bool:
    if rule.when in HAPPENINGS:
        return rule.whom != "me"
    return rule.to != "me" if rule.when == "aura" else has_action(rule) and rule.do != "discount"


def has_dice(rule: Rule) -> bool:
    return rule.when in WITH_DICE and rule.do not in BEFORE_DICE and not is_cooldown_roll(rule)


def recipients(rule: Rule, home: Home) -> tuple[Recipient, ...]:
    is_aura = rule.when == "aura"
    lacking = {
        "me": rule.do in ("take", "pass"),
        "owner": home != "condition",
        "other": is_aura or not has_other(rule),
        "attacker": rule.when not in ("ally_attacked", *HAPPENINGS) or rule.when in ("acts", "readied"),
        "fallen_ally": rule.do != "heal",
        "chosen_ally": is_aura,
        "chosen_enemy": is_aura,
    } | dict.fromkeys(MANY, rule.do == "pass")
    lacking["other_enemies"] |= lacking["other"]
    return tuple(each for each in get_args(Recipient) if not lacking.get(each))


def tallies(rule: Rule) -> tuple[Tally, ...]:
    acted = rule.when == "acted"
    lacking = {
        "damage": rule.when not in (*WITH_OUTCOME, "hurt", "incoming"),
        "healing": not acted and rule.when != "healed",
        "ended": not acted,
        "targets": not acted,
        "dodged": not acted,
        "readied": not acted and rule.when != "cooldown",
        "ip": rule.do == "discount",
    } | dict.fromkeys(ABOUT_THE_OTHER, not has_other(rule))
    lacking["spare_healing"] = not acted
    return tuple(each for each in TALLIES if not lacking.get(each))


def scales(rule: Rule, home: Home) -> tuple[Scale, ...]:
    counted = tallies(rule)
    lacking = {each: each not in counted for each in TALLIES} | {
        "lr": not has_dice(rule),
        "hr": not has_dice(rule) or home == "condition",
        "half_damage": "damage" not in counted,
        "half_healing": "healing" not in counted,
        "spent": rule.pay not in POINTS,
    }
    return tuple(each for each in SCALES if not lacking.get(each))


def asks_about_the_other(test: lang.AnyIf) -> bool:
    match test:
        case lang.HasCondition() | lang.HpIs():
            return test.who == "other"
        case lang.Earlier():
            return "other" in (test.who, test.whom)
        case lang.CountIs():
            return test.count in ABOUT_THE_OTHER
    return isinstance(test, lang.OtherIs | lang.SameTarget)


def can_ask(rule: Rule, test: lang.AnyIf) -> bool:
    """Whether the rule's moment has the thing that this if asks about."""
    if asks_about_the_other(test) and not has_other(rule):
        return False
    if isinstance(test, lang.MoveTest):
        return has_action(rule) or (rule.when == "aura" and rule.do in MODIFIERS and rule.roll != "cooldown")
    match test:
        case lang.Earlier(alike="element" | "name") | lang.Remembers(matches=True):
            return has_action(rule)
        case lang.OutcomeIs():
            return rule.when in WITH_OUTCOME
        case lang.Doubles() | lang.DieIs():
            return has_dice(rule)
        case lang.SameTarget():
            return rule.when in WITH_DICE
        case lang.ConditionIs():
            return rule.when in WITH_CONDITION
        case lang.AimedAt():
            return rule.when == "acts"
        case lang.CausedBy():
            return rule.when in HAPPENINGS and rule.when not in ("acts", "readied")
        case lang.CountIs():
            return test.count in tallies(rule)
    return True


def reads_resource(rule: Rule) -> bool:
    return (
        rule.pay == "resource"
        or (has_scale(rule) and rule.scale == "held")
        or any(isinstance(test, lang.ResourceIs) for test in rule.ifs)
    )


def reads_element(rule: Rule) -> bool:
    asks = any(isinstance(test, lang.Remembers) for test in rule.ifs)
    return asks or rule.pay == "element" or element_source(rule) == "remembered"


def reads_history(rule: Rule) -> bool:
    return rule.to in ("covered_ally", "healed_ally") or any(isinstance(test, lang.Earlier) for test in rule.ifs)


def runs_in_downtime(rule: Rule) -> bool:
    """Between fights there are provisions and healing. What belongs to one fight waits for the next."""
    belongs_to_a_fight = rule.do in (
        *RESOURCE_EFFECTS,
        "enter",
        "learn",
        "shield",
        "guard",
        "breach",
        "remind",
    ) or is_timed_modifier(rule)
    is_spent_for_a_fight = rule.limit == "fight" or rule.pay == "resource"
    return rule.when in (*WITH_DICE, "healed", "revived") and not (belongs_to_a_fight or is_spent_for_a_fight)


def is_for_stylish(rule: Rule) -> bool:
    return lang.PropertyIs(property="stylish") in rule.ifs


def is_positive(condition: str, style: Style, edition: Edition) -> bool:
    if own := style.conditions.get(named(condition, style.conditions) or ""):
        return own.kind == "positive"
    good = (*edition.conditions.positive, *style.forms, lang.ANY_POSITIVE, lang.QUICK, lang.TIMED_VALUE)
    return condition in good or edition.term_id(condition) in good


def is_help(rule: Rule, style: Style, edition: Edition) -> bool:
    """Whether its recipient is the better for it."""
    if rule.do in MODIFIERS:
        return (rule.do == "bonus") != (rule.roll == "taken")
    if rule.do in ("apply", *ON_HELD):
        return is_positive(rule.condition, style, edition) == (rule.do in ("apply", "extend", "pass"))
    if rule.do == "affinity":
        return rule.affinity != "weak"
    return rule.do in ("heal", "shield", "ready", "gain_ip", "guard", "breach")


def actions_named(rule: Rule) -> set[str]:
    """The kinds of action that it is limited to, if it is."""
    kinds: set[str] = set()
    for test in rule.ifs:
        if isinstance(test, lang.ActionIs) and not test.negated:
            kinds.update(test.actions)
    return kinds | {rule.roll} if rule.when == "roll" and rule.do in MODIFIERS else kinds
