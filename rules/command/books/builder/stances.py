"""A rule holds one of the resource's named values as a number, which must follow that value when the list changes."""

from msgspec.structs import replace

from rules.command.books.book import Book
from rules.command.books.traversal import AnySheet, with_each_command, with_rules, with_stylish_rules
from rules.command.fighter import Npc
from rules.command.style_language import REMOVED_VALUE, Resource, ResourceIs, Rule


def with_values_followed(before: AnySheet, after: AnySheet, path: str) -> AnySheet:
    """`path` is what the edit set or removed."""
    old, new = resource_of(before), resource_of(after)
    if old is None or old.labels == (new.labels if new else ()):
        return after
    outer, _, last = path.rpartition(".")
    if outer.endswith(".resource.labels") and new and len(new.labels) < len(old.labels):
        return without_value(after, new, int(last))
    if path == "style":
        return with_each_command(after, lambda each: with_stylish_rules(each, lambda rule: by_label(rule, old, new)))
    if outer == "style.features" and new is None:
        return with_rules(after, lambda rule: by_label(rule, old, new))
    return after


def resource_of(sheet: Book | Npc) -> Resource | None:
    return sheet.style.resource if sheet.style else None


def without_value(sheet: AnySheet, resource: Resource, gone: int) -> AnySheet:
    """If the fight began at the value that is gone, it begins at the first."""
    numbers = {gone: REMOVED_VALUE} | {value + 1: value for value in range(gone, len(resource.labels))}
    sheet = with_rules(sheet, lambda rule: renumbered(rule, numbers))
    assert sheet.style
    shifted = replace(resource, start=0 if resource.start == gone else numbers.get(resource.start, resource.start))
    features = (replace(each, resource=shifted) if each.resource is resource else each for each in sheet.style.features)
    return replace(sheet, style=replace(sheet.style, features=tuple(features)))


def by_label(rule: Rule, old: Resource, new: Resource | None) -> Rule:
    """For a rule that outlives its resource: only a value of the same name can stand for the one that it named."""
    labels = new.labels if new else ()
    numbers = {
        value: labels.index(old.label(value)) if old.label(value) in labels else REMOVED_VALUE
        for value in values_in(rule)
        if value != REMOVED_VALUE
    }
    return renumbered(rule, numbers)


def values_in(rule: Rule) -> list[int]:
    return [*(test.number for test in rule.ifs if isinstance(test, ResourceIs)), *[rule.amount] * (rule.do == "set")]


def renumbered(rule: Rule, numbers: dict[int, int]) -> Rule:
    ifs = (
        replace(test, number=numbers.get(test.number, test.number)) if isinstance(test, ResourceIs) else test
        for test in rule.ifs
    )
    amount = numbers.get(rule.amount, rule.amount) if rule.do == "set" else rule.amount
    return replace(rule, ifs=tuple(ifs), amount=amount)
