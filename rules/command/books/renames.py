"""Carry a new name to everything in a sheet that refers to the old one."""

from msgspec.structs import replace

from rules.command.books.book import Book
from rules.command.books.traversal import AnySheet, with_each_command, with_properties, with_rules
from rules.command.commands import AnyProperty, Command, Empowering, Hindering
from rules.command.conditions import STANDARD
from rules.command.editions import Edition
from rules.command.style_language import AnyIf, HasCondition, NameIs, Rule
from rules.names import name_key

# Each new name, under the key of the old.
Renames = dict[str, str]


def renamed(name: str, names: Renames) -> str:
    return names.get(name_key(name), name)


def names_own_command(rule: Rule) -> bool:
    """At these moments the action is an attacker's, whose command may have the same name as one on this sheet."""
    return rule.when not in ("incoming", "attacked", "ally_attacked")


def rule_renamed(rule: Rule, conditions: Renames, commands: Renames) -> Rule:
    def test(each: AnyIf) -> AnyIf:
        if isinstance(each, HasCondition):
            return replace(each, condition=renamed(each.condition, conditions))
        if isinstance(each, NameIs) and names_own_command(rule):
            return replace(each, name=renamed(each.name, commands))
        return each

    condition, having = renamed(rule.condition, conditions), renamed(rule.having, conditions)
    return replace(rule, ifs=tuple(map(test, rule.ifs)), condition=condition, having=having)


def command_renamed(command: Command, conditions: Renames) -> Command:
    def change(each: AnyProperty) -> AnyProperty:
        if isinstance(each, Empowering | Hindering):
            return replace(each, condition=renamed(each.condition, conditions))
        return each

    return with_properties(command, change)


def with_references(sheet: AnySheet, conditions: Renames, commands: Renames) -> AnySheet:
    """The sheet with its properties and its style's rules using the new names."""
    sheet = with_each_command(sheet, lambda command: command_renamed(command, conditions))
    return with_rules(sheet, lambda rule: rule_renamed(rule, conditions, commands))


def with_condition_ids(sheet: AnySheet, edition: Edition) -> AnySheet:
    """A sheet is read with no edition at hand, which turns only the standard conditions' names into their ids."""
    added = {name_key(each.name): id for id, each in edition.conditions.items() if id not in STANDARD}
    if not added:
        return sheet
    sheet = with_references(sheet, added, {})
    if isinstance(sheet, Book):
        picks = (
            replace(each, weak=renamed(each.weak, added), resist=renamed(each.resist, added))
            for each in sheet.advancements
        )
        return replace(sheet, advancements=tuple(picks))
    weak, resist = (tuple(renamed(term, added) for term in terms) for terms in (sheet.weak, sheet.resist))
    return replace(sheet, weak=weak, resist=resist)
