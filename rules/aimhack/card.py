"""An AIMhack combatant's card on the board."""

from collections.abc import Iterator

from rules.aimhack import rolls
from rules.aimhack.sheet import Sheet
from rules.aimhack.state import Fighter
from rules.aimhack.terms import ATTRIBUTES, STAMINA_BONUS
from rules.common.board import Card, Chip, Pool, hp_pool
from rules.common.lines import spell_list
from rules.common.state import Scene, Viewer


def stamina_pool(sheet: Sheet, one: Fighter) -> Pool:
    return Pool("stamina", "Stamina", one.stamina, sheet.max_stamina, fill=100 * one.stamina // sheet.max_stamina)


def card(scene: Scene[Fighter], one: Fighter, viewer: Viewer) -> Card:
    sheet: Sheet = scene.sheets[one.sheet]
    hp = hp_pool(one, one.hp, sheet.max_hp, scene.state.settings, viewer)
    marks = tuple(marks_of(one, hp_shows=bool(hp)))
    if not viewer.knows(one):
        return Card(hp, marks=marks)
    defences = (f"{label[:3]} {rolls.defence(scene.state, sheet, one, name)}" for name, label in ATTRIBUTES.items())
    facts = [f"Defences: {' · '.join(defences)}", f"Speed {sheet.pace}"]
    if one.prepared:
        facts.append(f"Prepared: {', '.join(one.prepared)}")
    if sheet.perks:
        facts.append(f"Perks: {', '.join(perk.name for perk in sheet.perks)}")
    return Card((*hp, stamina_pool(sheet, one)), marks=marks, facts=tuple(facts))


def marks_of(one: Fighter, hp_shows: bool) -> Iterator[Chip]:
    if one.dead:
        yield Chip("dead", "Dead", tone="bad", rule="bleeding")
    elif one.down:
        yield Chip("collapsed", "Out of Stamina", tone="bad", rule="stamina")
    elif not one.hp and hp_shows:
        yield Chip("bleeding", "Bleeding out", tone="bad", rule="bleeding")
    if one.asked:
        yield Chip(
            "asked", f"To roll {spell_list(request.skill for request in one.requests)}", tone="style", rule="checks"
        )
    if one.bonus:
        yield Chip("bonus", f"Next roll {one.bonus:+}", tone="good" if one.bonus > 0 else "bad", rule="checks")
    if one.stamina_bonus != STAMINA_BONUS:
        yield Chip("stamina-bonus", f"Stamina buys +{one.stamina_bonus}", rule="stamina")
