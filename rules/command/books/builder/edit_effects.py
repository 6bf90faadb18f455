"""What follows from an edit in the builder, so that the player need not make the same change twice."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.command.behaviour import behaviours_of
from rules.command.books.advancements import BASIC_BEFORE_CRITICAL, scheme_of
from rules.command.books.book import Advancement, Book
from rules.command.books.builder.references import marked, with_names_followed
from rules.command.books.builder.stances import with_values_followed
from rules.command.books.rebuilds import mechanics_of
from rules.command.books.totals import fighter_of, taken, with_deck_filled
from rules.command.books.traversal import AnySheet, rules_in, with_commands, with_properties, with_rules
from rules.command.commands import AnyProperty, Command, Empowering, Hindering
from rules.command.editions import Edition
from rules.command.fighter import Stats
from rules.command.prices import cp_floor
from rules.command.styles.edit_effects import follow_rule
from rules.command.terms import Stat


def edit_sheet(sheet: AnySheet, path: str, change: Callable[[AnySheet], AnySheet], edition: Edition) -> AnySheet:
    """The part that books and NPCs share."""
    before = marked(sheet, edition)
    after = with_values_followed(before, with_rule_refitted(before, change(before)), path)
    best = fighter_of(after, edition).stats.best

    def settled(field: str, own_stat: Stat | None) -> tuple[Command, ...]:
        """Only a command that this edit made work differently."""
        untouched = {mechanics_of(each) for each in getattr(before, field)}
        return tuple(
            each if mechanics_of(each) in untouched else settle(each, own_stat, best, edition)
            for each in getattr(after, field)
        )

    if path.startswith(("commands", "provisions")):
        after = replace(after, commands=settled("commands", best), provisions=settled("provisions", None))
    return with_names_followed(before, after, edition)


def with_rule_refitted(before: AnySheet, after: AnySheet) -> AnySheet:
    """For an edit that changed one style rule."""
    old, new = list(rules_in(before)), list(rules_in(after))
    changed = [(was, rule, home) for (was, _), (rule, home) in zip(old, new, strict=False) if was != rule]
    if len(old) != len(new) or len(changed) != 1:
        return after
    was, rule, home = changed[0]
    return with_rules(after, lambda each: follow_rule(was, rule, home) if each is rule else each)


def settle(outer: Command, own_stat: Stat | None, best: Stat, edition: Edition) -> Command:
    """Give it a stat once it rolls. Take away a stat or an element that it turns out not to use."""

    def one_effect(each: AnyProperty) -> AnyProperty:
        if isinstance(each, Empowering | Hindering):
            return replace(each, roll=None if each.condition else each.roll or "damage")
        return each

    def fitted(command: Command) -> Command:
        behaviours = behaviours_of(command, edition)
        finished = edition.prices.cp(command) >= cp_floor(provision=False)
        stat = (
            (command.stat or best)
            if any(behaviour.rolls for behaviour in behaviours)
            else None
            if finished
            else command.stat
        )
        harmless = finished and not any(behaviour.damage for behaviour in behaviours)
        return replace(command, stat=stat, element=None if harmless else command.element)

    command = with_commands(with_properties(outer, one_effect), fitted)
    return command if own_stat else replace(command, stat=None, mirage=False)


def edit_book(before: Book, path: str, change: Callable[[Book], Book], edition: Edition) -> Book:
    book = edit_sheet(before, path, change, edition)
    book = replace(book, advancements=basics_first(book.advancements), stats=swapped(before, book))
    roomier = taken(book, "deck") > taken(before, "deck")
    return with_deck_filled(book, book.commands[0 if roomier else len(before.commands) :], edition)


def basics_first(advancements: tuple[Advancement, ...]) -> tuple[Advancement, ...]:
    """A basic pick that replaces a removed one goes where that one was, ahead of the criticals that need it."""
    if any(each.critical for each in advancements[:BASIC_BEFORE_CRITICAL]):
        return tuple(sorted(advancements, key=lambda each: each.critical))
    return advancements


def swapped(before: Book, after: Book) -> Stats:
    """Giving one stat another's die trades the two, which keeps the scheme."""
    old, dice = before.stats.dice(), after.stats.dice()
    changed = [stat for stat in dice if dice[stat] != old[stat]]
    if len(changed) == 1 and scheme_of(before):
        giver = next((stat for stat in old if old[stat] == dice[changed[0]]), None)
        if giver:
            dice[giver] = old[changed[0]]
    return Stats(*dice.values())
