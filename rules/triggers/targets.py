"""Whom a trigger's words mean at the moment that it fires."""

from typing import Any

from rules.common.state import Combatant, Scene
from rules.names import key

ME, HEROES, ONE_HERO, FOES, SUMMONS = "me", "heroes", "one_hero", "foes", "summons"
GROUPS = {HEROES: "the heroes", ONE_HERO: "a random hero", FOES: "the foes", SUMMONS: "the summons"}
SPELLINGS = {key(text): word for word, label in (GROUPS | {ME: ME}).items() for text in (word, label)}


def word_for(typed: str) -> str:
    """One of the words above, however it was typed. An id or a name stays as it is."""
    return SPELLINGS.get(key(typed), typed)


def single(scene: Scene[Any], word: str, owner: str) -> Combatant | None:
    """The one combatant that it names, if it is no group. That one may have left."""
    found: Combatant | None = scene.state.combatants.get(owner if word == ME else word)
    return found


def meant(scene: Scene[Any], word: str, owner: str) -> list[Combatant]:
    """All who are here and answer to it, the fallen included."""
    if one := single(scene, word, owner):
        return [] if one.left else [one]
    present = scene.state.present()
    if word in (HEROES, ONE_HERO, FOES):
        return [one for one in present if (one.side == HEROES) == (word != FOES) and not one.thing]
    summons = [one for one in present if one.summoner and owner in ("", one.summoner)]
    if word == SUMMONS:
        return summons
    return [one for one in summons if key(scene.sheets[one.sheet].name) == key(word)]
