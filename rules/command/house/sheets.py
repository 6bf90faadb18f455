"""House rules on top of each edition, as a sheet for the builder."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.command.books.builder.edit_effects import settle
from rules.command.books.sheets import CommandBooks
from rules.command.commands import Homebrew
from rules.command.editions import EDITIONS, Edition
from rules.command.game import game_for
from rules.command.house import form
from rules.command.house.changes import (
    House,
    HouseChanges,
    rules_in,
    spelled_out,
    stacked,
    with_conditions_renamed,
    with_element_renamed,
    with_homebrew_renamed,
    with_rules,
)
from rules.command.house.checks import check_house
from rules.command.house.edition import house_edition, settings_of, well_named
from rules.command.house.names import name_faults, new_elements
from rules.command.reference.differences import differences
from rules.command.styles.edit_effects import follow_rule
from rules.command.terms import id_for
from rules.forms import Item, Page
from rules.house import HouseSheets
from rules.outline import Figure, Outline
from rules.parsing import parse
from rules.problems import Report
from rules.system import Game


class CommandHouses(HouseSheets[House]):
    type = House

    def __init__(self, base: Edition) -> None:
        self.base = base

    def edition(self, sheet: House) -> Edition:
        return house_edition(self.base, well_named(sheet.changes), self.base.id, sheet.name.strip() or self.base.name)

    def blank(self, name: str) -> House:
        return House(name.strip())

    def read(self, name: str, changes: Mapping[str, Any]) -> House:
        house: House = parse({"name": " ".join(name.split()), "changes": spelled_out(changes)}, House)
        return house

    def check(self, sheet: House) -> Report:
        return Report(check_house(sheet, self.edition(sheet)), {})

    def outline(self, sheet: House) -> Outline:
        changed = differences(self.base, self.edition(sheet))
        return Outline(sheet.name, self.base.name, (Figure("House rules", str(len(changed))),), ())

    def pages(self, sheet: House) -> Sequence[Page]:
        return form.PAGES

    def form(self, sheet: House, page: str) -> Sequence[Item]:
        return form.HouseForm(sheet, self.base, self.edition(sheet)).items(page)

    def edit(self, sheet: House, path: str, change: Callable[[House], House]) -> House:
        after = change(sheet)
        changes = with_names_followed(sheet.changes, with_rule_refitted(sheet.changes, after.changes), path)
        if path.startswith("changes.provisions"):
            edition = self.edition(after)
            changes = replace(
                changes, provisions=tuple(settle(each, None, "str", edition) for each in changes.provisions)
            )
        if path == "changes.breach" and changes.breach == "none":
            changes = replace(changes, actions={key: stat for key, stat in changes.actions.items() if key != "breach"})
        return replace(after, changes=changes)

    def changes_of(self, sheet: House) -> dict[str, Any]:
        usual, elements = settings_of(self.base), new_elements(sheet.changes).values()
        changes = msgspec.to_builtins(replace(sheet.changes, elements=tuple(map(str.title, elements))))
        kept = {name: value for name, value in changes.items() if value not in (usual.get(name), {})}
        plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(kept))
        return plain

    def on_top_of(self, sheet: House, earlier: House) -> House:
        # Read again, since together they may pass a limit.
        return self.read(sheet.name, self.changes_of(replace(sheet, changes=stacked(earlier.changes, sheet.changes))))

    def game_for(self, sheet: House, id: str, name: str) -> Game:
        return game_for(house_edition(self.base, sheet.changes, id, name))

    def differences(self, sheet: House, other: Game) -> list[str]:
        assert isinstance(other.books, CommandBooks)
        return [each.text for each in differences(other.books.edition, self.edition(sheet))]


def with_rule_refitted(before: HouseChanges, after: HouseChanges) -> HouseChanges:
    """For an edit that changed one rule."""
    old, new = list(rules_in(before)), list(rules_in(after))
    changed = [(was, rule, home) for (_, was, _), (_, rule, home) in zip(old, new, strict=False) if was != rule]
    if len(old) != len(new) or len(changed) != 1:
        return after
    was, rule, home = changed[0]
    return with_rules(after, lambda each: follow_rule(was, rule, home) if each is rule else each)


def with_names_followed(before: HouseChanges, after: HouseChanges, path: str) -> HouseChanges:
    """Whatever names a condition, an element or a homebrew property follows it to its new name."""
    entry = path.removesuffix(".name")
    if entry in name_faults(before) | name_faults(after):
        return after
    match path.split("."):
        case ["changes", "conditions", place, "name"]:
            old, new = (id_for(each.conditions[int(place)].name) for each in (before, after))
            return with_conditions_renamed(after, {old: new})
        case ["changes", "homebrew", place, "name"]:
            was, now = (Homebrew(each.homebrew[int(place)].name.strip()) for each in (before, after))
            return with_homebrew_renamed(after, was, now)
        # A removal has the same path, and moves the next element into its place.
        case ["changes", "elements", _] if len(before.elements) == len(after.elements):
            old, new = (new_elements(each).get(path, "") for each in (before, after))
            if old and new and old not in new_elements(after).values():
                return with_element_renamed(after, old, new)
    return after


SHEETS = {edition.id: CommandHouses(edition) for edition in EDITIONS}
