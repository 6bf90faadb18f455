"""A Duality System character's card on the board."""

from collections.abc import Iterator

from rules.common.board import Card, Chip, Pool
from rules.common.lines import spell_list
from rules.common.state import Viewer
from rules.duality.goal import WORLDS
from rules.duality.sheet import REWARDS, Sheet
from rules.duality.state import Traveller


def pools_of(sheet: Sheet, one: Traveller) -> tuple[Pool, ...]:
    interests = (Pool(each.name, each.name, one.interests[each.name], each.uses) for each in sheet.interest_list)
    return (Pool(REWARDS, "Rewards", one.rewards), *interests)


def card(sheet: Sheet, one: Traveller, viewer: Viewer) -> Card:
    marks = tuple(marks_of(one))
    if not viewer.knows(one):
        return Card(marks=marks, look=one.world)
    bases = " · ".join(f"{focus.name} {focus.base}" for focus in sheet.focus_list)
    return Card(pools_of(sheet, one), marks=marks, facts=(bases,), look=one.world)


def marks_of(one: Traveller) -> Iterator[Chip]:
    yield Chip(one.world, f"In {WORLDS[one.world]}", tone="style", rule="worlds")
    if one.roll:
        stage = "with the Keymaster" if one.roll.with_keymaster else "to tip"
        yield Chip("roll", f"{one.roll.request.focus}: {one.roll.die}, {stage}", rule="tippers")
    if one.asked:
        yield Chip("asked", f"To roll {spell_list(request.focus for request in one.requests)}", rule="rolls")
