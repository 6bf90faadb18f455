"""Carry a new name to everything in a sheet that refers to the old one."""

from msgspec.structs import replace

from rules.command.books.book import Affinity, Book
from rules.command.books.traversal import AnySheet, with_each_command, with_properties, with_rules
from rules.command.commands import AnyProperty, Command, Empowering, Hindering
from rules.command.conditions import STANDARD
from rules.command.editions import Edition
from rules.command.style_language import AnyIf, ConditionIs, HasCondition, NameIs, Rule
from rules.names import name_key

# Each new name, under the key of the old.
Renames = dict[str, str]


def renamed(name: str, names: Renames) -> str:
    return names.get(name_key(name), name)


def names_own_command(rule: Rule) -> bool:
    """At these moments the action is an attacker's, whose command may have the same name as one on this sheet."""
    return rule.when not in ("incoming", "attacked", "ally_attacked", "acts", "aura")


def rule_renamed(rule: Rule, conditions: Renames, commands: Renames) -> Rule:
    def test(each: AnyIf) -> AnyIf:
        if isinstance(each, HasCondition):
            each = replace(each, others=tuple(renamed(name, conditions) for name in each.others))
        if isinstance(each, HasCondition | ConditionIs):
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
    """A sheet is read with no edition at hand, which turns only the standard terms' names into their ids."""
    names = edition.conditions.term_names
    if len(names) == len(STANDARD.term_names):
        return sheet
    added = {name_key(name): id for id, name in names.items() if id in edition.conditions and id not in STANDARD}
    sheet, term = with_references(sheet, added, {}), edition.term_id
    if isinstance(sheet, Book):
        free = Affinity(term(sheet.free_affinity.weak), term(sheet.free_affinity.resist))
        picks = (replace(each, weak=term(each.weak), resist=term(each.resist)) for each in sheet.advancements)
        return replace(sheet, free_affinity=free, advancements=tuple(picks))
    sides = ("weak", "resist", "immune", "absorb")
    return replace(sheet, **{side: tuple(map(term, getattr(sheet, side))) for side in sides})
