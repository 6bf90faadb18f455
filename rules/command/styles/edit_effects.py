"""Picking a rule's moment or effect moves its other menus to choices that go with it."""

from typing import TypeVar

from msgspec.structs import replace

from rules.command.style_language import Recipient, Rule
from rules.command.styles import grammar
from rules.command.styles.grammar import Home

T = TypeVar("T")


def follow_rule(before: Rule, rule: Rule, home: Home) -> Rule:
    """Its ifs stay as they are, since dropping one would make the rule stronger unseen."""
    if replace(rule, when=before.when, do=before.do) != before:
        return rule
    if rule.do == before.do:
        rule = replace(rule, do=kept_or_first(rule.do, grammar.effects(rule)))
    if rule.do in grammar.MODIFIERS:
        rule = replace(rule, roll=kept_or_first(rule.roll, grammar.rolls(rule)))
    recipients = grammar.recipients(rule, home)
    if rule.to not in recipients or (rule.do != before.do and is_harmful(rule) != is_harmful(before)):
        rule = replace(rule, to=likely_recipient(rule, home))
    return replace(rule, scale=kept_or_first(rule.scale, grammar.scales(rule, home)))


def kept_or_first(chosen: T, fitting: tuple[T, ...]) -> T:
    return chosen if chosen in fitting else fitting[0]


def is_harmful(rule: Rule) -> bool:
    return rule.do == "damage" or (rule.do == "penalty" and grammar.is_timed_modifier(rule))


def likely_recipient(rule: Rule, home: Home) -> Recipient:
    """A condition most often works on its bearer."""
    if home == "condition" or not (is_harmful(rule) or (rule.do == "apply" and rule.to == "other")):
        return "me"
    return "other" if grammar.has_action(rule) and rule.when != "ally_attacked" else "chosen_enemy"
