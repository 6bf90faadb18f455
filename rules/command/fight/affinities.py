"""Weaknesses and resistances, and what the players have learned of them."""

from typing import cast

from rules.command.editions import ALWAYS, ORDINARY, Thresholds
from rules.command.fight.arena import Arena
from rules.command.fight.events import Affinity
from rules.command.fight.state import Member, Status
from rules.common.state import GM, Viewer

# Which way each shifts an element's damage.
SIGNS: dict[Affinity, int] = {"weak": 1, "resists": -1, "immune": 0, "absorbs": 0, "": 0}
# An attack of such an element does no harm at all.
NULLIFYING = ("immune", "absorbs")
IMMUNE = Thresholds(inflict=-ALWAYS, cleanse=ALWAYS)


def affinity(arena: Arena, one: Member, term: str | None, viewer: Viewer = GM) -> Affinity:
    """To an element or a condition, as far as the viewer knows."""
    for aura in one.auras:
        if aura.term == term:
            return cast("Affinity", aura.roll)
    if not term or not (viewer.knows(one) or term in one.known_affinities):
        return ""
    return arena.kit(one).affinities.get(term, "")


def nullifies(arena: Arena, one: Member, element: str | None, viewer: Viewer = GM) -> Affinity:
    """Its affinity, where that makes an attack of this element harmless."""
    found = affinity(arena, one, element, viewer) if element else ""
    return found if found in NULLIFYING else ""


def term_of(arena: Arena, status: Status) -> str:
    """What a sheet calls it among its affinities."""
    return status.key if status.key in arena.edition.conditions else status.name


def thresholds(arena: Arena, one: Member, status: Status, viewer: Viewer = GM) -> Thresholds:
    found = affinity(arena, one, term_of(arena, status), viewer)
    if found == "immune":
        return IMMUNE
    return arena.edition.weak if found == "weak" else arena.edition.resistant if found else ORDINARY


def show_affinity(arena: Arena, one: Member, term: str) -> Affinity:
    """It has made a difference that everyone can see."""
    # Under an aura's affinity its own has not shown.
    if one.npc and term not in one.known_affinities and all(aura.term != term for aura in one.auras):
        one.known_affinities.append(term)
    return affinity(arena, one, term)
