"""Picking a rule's moment or effect moves its other menus to choices that go with it."""

from typing import TypeVar

from msgspec.structs import replace

from rules.command.style_language import Recipient, Rule
from rules.command.styles import grammar
from rules.command.styles.balance import is_for_own_side
from rules.command.styles.grammar import Home

T = TypeVar("T")


def follow_rule(before: Rule, rule: Rule, home: Home) -> Rule:
    """Its ifs stay as they are, since dropping one would make the rule stronger unseen."""
    if replace(rule, when=before.when, do=before.do, whom=before.whom) != before:
        return rule
    rule = replace(rule, whom=kept_or_first(rule.whom, grammar.whoms(rule)))
    if rule.when == "aura":
        rule = replace(rule, pay="nothing", limit="none", offered=False)
    if rule.do != before.do and "enter" in (rule.do, before.do):
        rule = replace(rule, condition="Form" if rule.do == "enter" else "")
    if rule.do != before.do and "affinity" in (rule.do, before.do):
        rule = replace(rule, condition=rule.element if rule.do == "affinity" else "")
    if rule.do != before.do and rule.do in ("extend", "shorten", "gain_ip", "lose_ip", "discount"):
        rule = replace(rule, amount=1)
    if rule.do == before.do:
        rule = replace(rule, do=kept_or_first(rule.do, grammar.effects(rule.when)))
    if rule.do in grammar.MODIFIERS:
        rule = replace(rule, roll=kept_or_first(rule.roll, grammar.rolls(rule)))
    recipients = grammar.recipients(rule, home)
    if rule.to not in recipients or (rule.do != before.do and is_harmful(rule) != is_harmful(before)):
        rule = replace(rule, to=likely_recipient(rule, home))
    return replace(rule, scale=kept_or_first(rule.scale, grammar.scales(rule, home)))


def kept_or_first(chosen: T, fitting: tuple[T, ...]) -> T:
    return chosen if chosen in fitting else fitting[0]


def is_harmful(rule: Rule) -> bool:
    lowers = rule.do == "penalty" and grammar.has_recipient(rule) and rule.roll != "taken"
    return lowers or rule.do in ("damage", "lose_ip", "take", "pass", "cool")


def likely_recipient(rule: Rule, home: Home) -> Recipient:
    """A condition most often works on its bearer."""
    fitting = grammar.recipients(rule, home)
    if "me" in fitting and (
        home == "condition" or not (is_harmful(rule) or (rule.do == "apply" and rule.to == "other"))
    ):
        return "me"
    if rule.when == "aura":
        return "enemies"
    return "other" if "other" in fitting and not is_for_own_side(replace(rule, to="other")) else "chosen_enemy"
