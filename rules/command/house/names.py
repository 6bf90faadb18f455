"""Each thing that a house adds needs a name of its own, since its id comes from that."""

from collections.abc import Container, Iterator
from functools import cache

from rules.command.conditions import STANDARD, is_condition_id
from rules.command.editions import EDITIONS
from rules.command.house.changes import HouseChanges
from rules.command.names import mark_id
from rules.command.prices import RULEBOOK
from rules.command.provisions import GENERIC
from rules.command.reference import MANUALS
from rules.command.reference.differences import OVERVIEW
from rules.command.terms import ELEMENTS, element_id, id_for
from rules.names import fold

GENERIC_IDS = {fold(each.name): id for id, each in GENERIC.items()}


@cache
def own_words() -> frozenset[str]:
    """What any edition calls its terms and its pages of the reference."""
    topics = (id for manual in MANUALS for id in manual.topics)
    actions = (action for edition in EDITIONS for action in edition.actions)
    return frozenset(map(fold, (*STANDARD.term_ids, *topics, *actions, OVERVIEW, "rulings", "none")))


def provision_id(name: str) -> str:
    """It is also its page of the reference, so one called Haste must not take the condition's."""
    return GENERIC_IDS.get(fold(name)) or "own-" * (fold(name) in own_words()) + id_for(name)


def new_elements(changes: HouseChanges) -> dict[str, str]:
    """By path. A blank row and an element that is there already are passed over."""
    ids = {element_id(name): f"changes.elements.{place}" for place, name in enumerate(changes.elements)}
    return {path: id for id, path in ids.items() if id and fold(id) not in ELEMENTS}


def name_faults(changes: HouseChanges) -> dict[str, str]:
    """By the entry's path. An edition is made without these entries."""
    return dict(_faults(changes))


def _faults(changes: HouseChanges) -> Iterator[tuple[str, str]]:
    def entries(field: str) -> list[tuple[str, str]]:
        return [(f"changes.{field}.{place}", each.name.strip()) for place, each in enumerate(getattr(changes, field))]

    elements = [(path, id.title()) for path, id in new_elements(changes).items()]
    taken: dict[str, Container[str]] = {
        "elements": {*STANDARD.term_ids, "none"},
        "conditions": own_words(),
        "homebrew": RULEBOOK.of,
    }
    # These share the lists of affinities, or the reference's addresses.
    shared = [*elements, *entries("conditions"), *entries("provisions")]
    for group in (shared, entries("homebrew"), entries("marks")):
        seen = set()
        for path, name in group:
            field = path.split(".")[1]
            key = fold(mark_id(name) if field == "marks" else name)
            if not key:
                yield path, "Give it a name, with a letter or a digit in it."
            elif key in seen:
                yield path, f"Something else in these rules is called {name}. Rename one."
            elif key in taken.get(field, ()) or (field == "conditions" and not is_condition_id(id_for(name))):
                yield path, f"The game already uses the word “{name}”. Choose another name."
            seen.add(key)
