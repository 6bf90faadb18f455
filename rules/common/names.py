"""Numbering copies of one sheet, so that no two share a name and no gap betrays a hidden one."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count, islice
from typing import Any

from rules.common.events import Renamed
from rules.common.play import Play
from rules.common.state import Combatant
from rules.limits import NAME_LENGTH

# They are stored with every step.
NAMES_KEPT = 8


def numbered(name: str, taken: Collection[str]) -> Iterator[str]:
    names = (f"{name[: NAME_LENGTH - 4]} {number}" for number in count(2 if name in taken else 1))
    return (each for each in names if each not in taken)


def is_known(one: Combatant) -> bool:
    """Whether the players have seen its name."""
    return not one.hidden or one.was_seen


def known_names(present: Sequence[Combatant]) -> set[str]:
    return {one.name for one in present if is_known(one)}


def names_for(present: Sequence[Combatant], name: str, copies: int, hidden: bool) -> list[str]:
    """For copies of a sheet that are about to join. Hidden ones take up no number, since a gap would give them away."""
    taken = {one.name for one in present} if hidden else known_names(present)
    return list(islice(numbered(name, taken), copies)) if copies > 1 or name in taken else [name]


def name_newcomers(play: Play[Any], newcomers: Sequence[Combatant]) -> None:
    """Those about to be seen for the first time are numbered as if nobody else were hidden."""
    taken = known_names(play.state.present())
    stems = [play.sheets[one.sheet].name for one in newcomers]
    for one, stem in zip(newcomers, stems, strict=True):
        alone = stems.count(stem) == 1 and taken.isdisjoint((stem, next(numbered(stem, ()))))
        name = stem if alone else next(numbered(stem, taken))
        taken.add(name)
        rename(play, one, name)


def make_way(play: Play[Any]) -> None:
    """One that the players have yet to see gives up a name that they know another by."""
    present = play.state.present()
    known, taken = known_names(present), {one.name for one in present}
    for one in present:
        if one.name in known and not is_known(one):
            rename(play, one, next(numbered(play.sheets[one.sheet].name, taken)))
            taken.add(one.name)


def rename(play: Play[Any], one: Combatant, name: str) -> None:
    if name != one.name:
        play.tell(Renamed(subject=one.id, was=one.name, audience=(one.id,)))
        set_name(one, name)


def set_name(one: Combatant, name: str) -> None:
    earlier = [each for each in (*one.earlier_names, one.name) if each != name]
    one.name, one.earlier_names = name, tuple(earlier[-NAMES_KEPT:])
