"""Weaknesses and resistances, and what the players have learned of them."""

from rules.command.editions import ORDINARY, Thresholds
from rules.command.fight.arena import Arena
from rules.command.fight.events import Affinity
from rules.command.fight.state import Member, Status
from rules.common.state import GM, Viewer

# Which way each shifts an element's damage.
SIGNS: dict[Affinity, int] = {"weak": 1, "resists": -1, "": 0}


def affinity(arena: Arena, one: Member, term: str | None, viewer: Viewer = GM) -> Affinity:
    """To an element or a condition, as far as the viewer knows."""
    if not term or not (viewer.knows(one) or term in one.known_affinities):
        return ""
    fighter = arena.kit(one).fighter
    return "weak" if term in fighter.weak else "resists" if term in fighter.resist else ""


def term_of(arena: Arena, status: Status) -> str:
    """What a sheet calls it among its affinities."""
    return status.key if status.key in arena.edition.conditions else status.name


def thresholds(arena: Arena, one: Member, status: Status, viewer: Viewer = GM) -> Thresholds:
    found = affinity(arena, one, term_of(arena, status), viewer)
    return arena.edition.weak if found == "weak" else arena.edition.resistant if found else ORDINARY


def show_affinity(arena: Arena, one: Member, term: str) -> Affinity:
    """It has made a difference that everyone can see."""
    if one.npc and term not in one.known_affinities:
        one.known_affinities.append(term)
    return affinity(arena, one, term)
