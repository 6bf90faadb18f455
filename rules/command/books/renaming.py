"""Carry a new name to everything in a sheet that refers to the old one."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.command.books.book import Book
from rules.command.books.walking import AnySheet, with_commands, with_properties
from rules.command.commands import AnyProperty, Command, Empowering, Hindering, Stylish
from rules.command.spelling import name_key
from rules.command.styles.language import AnyIf, Feature, HasCondition, NameIs, Resource, Rule

# Each new name, under the key of the old.
Renames = dict[str, str]


def renamed(name: str, names: Renames) -> str:
    return names.get(name_key(name), name)


def rule_renamed(rule: Rule, conditions: Renames, commands: Renames) -> Rule:
    def test(each: AnyIf) -> AnyIf:
        if isinstance(each, HasCondition):
            return replace(each, condition=renamed(each.condition, conditions))
        return replace(each, name=renamed(each.name, commands)) if isinstance(each, NameIs) else each

    condition, having = renamed(rule.condition, conditions), renamed(rule.having, conditions)
    return replace(rule, ifs=tuple(map(test, rule.ifs)), condition=condition, having=having)


def command_renamed(command: Command, conditions: Renames, change_rule: Callable[[Rule], Rule]) -> Command:
    def change(each: AnyProperty) -> AnyProperty:
        if isinstance(each, Empowering | Hindering):
            return replace(each, condition=renamed(each.condition, conditions))
        return Stylish(tuple(map(change_rule, each.rules))) if isinstance(each, Stylish) else each

    return with_properties(command, change)


def with_references(sheet: AnySheet, conditions: Renames, commands: Renames) -> AnySheet:
    """The sheet with its properties and its style's rules using the new names."""

    def change_rule(rule: Rule) -> Rule:
        return rule_renamed(rule, conditions, commands)

    style = sheet.style and replace(
        sheet.style,
        features=tuple(replace(each, rules=tuple(map(change_rule, each.rules))) for each in sheet.style.features),
    )
    return replace(
        sheet,
        style=style,
        commands=tuple(command_renamed(each, conditions, change_rule) for each in sheet.commands),
        provisions=tuple(command_renamed(each, conditions, change_rule) for each in sheet.provisions),
    )


def unworded(book: Book) -> tuple[Renames, Callable[[Rule], Rule]]:
    """Stand-ins for the book's own names, so that two books compare equal if they differ only in wording."""
    custom = book.style.conditions if book.style else {}
    conditions = {name_key(name): f"custom {feature.kind}" for name, feature in custom.items()}
    commands = {name_key(each.name): f"command {place}" for place, each in enumerate(book.commands)}
    return conditions, lambda rule: replace(rule_renamed(rule, conditions, commands), name="")


def mechanics_of(command: Command, book: Book) -> Command:
    return with_commands(command_renamed(command, *unworded(book)), lambda each: replace(each, name="", flavour=""))


def mechanics_of_feature(feature: Feature, book: Book) -> Feature:
    _, change_rule = unworded(book)
    resource = Resource(start=feature.resource.start, maximum=feature.resource.top)
    return replace(feature, name="", rules=tuple(map(change_rule, feature.rules)), resource=resource)
