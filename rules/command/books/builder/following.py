"""What follows from an edit in the builder, so that the player need not make the same change twice."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from rules.command.books.advancements import BASIC_BEFORE_CRITICAL, scheme_of
from rules.command.books.book import Advancement, Book
from rules.command.books.renaming import Renames, renamed, with_references
from rules.command.books.totals import fighter_of, taken, with_deck_filled
from rules.command.books.walking import AnySheet, properties_in, with_commands, with_properties, with_rules
from rules.command.commands import AnyProperty, Command, Empowering, Hindering, Stylish
from rules.command.editions import Edition
from rules.command.fighter import Stats
from rules.command.plan import plans_of
from rules.command.pricing import cp, cp_floor
from rules.command.styles.following import follow_rule
from rules.command.styles.grammar import Home, home_of
from rules.command.styles.language import Rule, Style
from rules.command.terms import Stat
from rules.naming import name_key


def follow_sheet(before: AnySheet, after: AnySheet, edition: Edition) -> AnySheet:
    """The part that books and NPCs share."""
    best = fighter_of(after).stats.best

    def settled(commands: Iterable[Command], provisions: bool) -> tuple[Command, ...]:
        return tuple(settle(each, None if provisions else best, best, edition) for each in commands)

    after = with_rule_refitted(before, after)
    after = replace(after, commands=settled(after.commands, False), provisions=settled(after.provisions, True))
    conditions = renames(condition_names(before.style), condition_names(after.style))
    commands = renames(names(before.commands), names(after.commands))
    commands |= renames(names(before.provisions), names(after.provisions))
    return with_references(after, conditions, commands) if conditions or commands else after


def rules_of(sheet: AnySheet) -> Iterator[tuple[Rule, Home]]:
    for feature in sheet.style.features if sheet.style else ():
        yield from ((rule, home_of(feature)) for rule in feature.rules)
    for each in properties_in(sheet):
        if isinstance(each, Stylish):
            yield from ((rule, "stylish") for rule in each.rules)


def with_rule_refitted(before: AnySheet, after: AnySheet) -> AnySheet:
    """For an edit that changed one style rule."""
    old, new = list(rules_of(before)), list(rules_of(after))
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
        plans = plans_of(command, edition)
        finished = cp(command) >= cp_floor(provision=False)
        stat = (command.stat or best) if any(plan.rolls for plan in plans) else None if finished else command.stat
        harmless = finished and not any(plan.damage for plan in plans)
        return replace(command, stat=stat, element=None if harmless else command.element)

    command = with_commands(with_properties(outer, one_effect), fitted)
    return command if own_stat else replace(command, stat=None, mirage=False)


def names(commands: Iterable[Command]) -> list[str]:
    return [each.name for each in commands]


def condition_names(style: Style | None) -> list[str]:
    return [each.name for each in style.features if each.is_condition] if style else []


def renames(before: Sequence[str], after: Sequence[str], referred: Iterable[str] = ()) -> Renames:
    """A name may be blank or clash while it is being typed. What `referred` to it waits, and catches up after."""
    old_keys, new_keys = [name_key(name) for name in before], [name_key(name) for name in after]
    if len(before) != len(after) or sorted(before) == sorted(after):
        return {}
    dangling = {name_key(name) for name in referred} - {*old_keys, *new_keys, ""}
    found = {}
    for old, key, name, was in zip(old_keys, new_keys, after, before, strict=True):
        if name == was or not key or new_keys.count(key) > 1:
            continue
        if old and old_keys.count(old) == 1:
            found[old] = name
        elif len(dangling) == 1:
            found[dangling.pop()] = name
    return found


def follow_book(before: Book, after: Book, edition: Edition) -> Book:
    book = follow_sheet(before, after, edition)
    named = {}
    for kind, field in (("signature", "commands"), ("key_item", "provisions")):
        old, new = names(getattr(before, field)), names(getattr(book, field))
        referred = [each.name for each in book.advancements if each.type == kind]
        named[kind] = renames(old, new, [*referred, *(book.deck if field == "commands" else ())])
        if len(new) < len(old):
            named[kind] |= dict.fromkeys(set(map(name_key, old)) - set(map(name_key, new)), "")
    advancements = [replace(each, name=renamed(each.name, named.get(each.type, {}))) for each in book.advancements]
    deck = tuple(filter(None, (renamed(name, named["signature"]) for name in book.deck)))
    book = replace(book, advancements=basics_first(advancements), deck=deck, stats=swapped(before, book))
    roomier = taken(book, "deck") > taken(before, "deck")
    return with_deck_filled(book, book.commands[0 if roomier else len(before.commands) :], edition)


def basics_first(advancements: list[Advancement]) -> tuple[Advancement, ...]:
    """A basic pick that replaces a removed one goes where that one was, ahead of the criticals that need it."""
    if any(each.critical for each in advancements[:BASIC_BEFORE_CRITICAL]):
        return tuple(sorted(advancements, key=lambda each: each.critical))
    return tuple(advancements)


def swapped(before: Book, after: Book) -> Stats:
    """Giving one stat another's die trades the two, which keeps the scheme."""
    old, dice = before.stats.dice(), after.stats.dice()
    changed = [stat for stat in dice if dice[stat] != old[stat]]
    if len(changed) == 1 and scheme_of(before):
        giver = next((stat for stat in old if old[stat] == dice[changed[0]]), None)
        if giver:
            dice[giver] = old[changed[0]]
    return Stats(*dice.values())
