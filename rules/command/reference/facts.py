"""An edition's labelled fields, in words."""

from collections.abc import Mapping
from dataclasses import fields

from rules.command.conditions import STANDARD
from rules.command.editions import Edition, Thresholds, needs

BREACHES = {
    "none": "Not in this edition",
    "wears_guard": "An attack for the Low Roll that wears down Guard first",
    "boosts_next_attack": "Adds the Low Roll to the next attack",
}
LABELS: dict[str, str] = {each.name: each.metadata["label"] for each in fields(Edition) if "label" in each.metadata}


def facts_of(edition: Edition) -> dict[str, tuple[str, ...]]:
    facts = {label: items_of(getattr(edition, name)) for name, label in LABELS.items()}
    facts["Elements"] = items_of(edition.elements)
    facts["CP that a plain command may spend"] = items_of(edition.prices.command_cp)
    # Every edition needs the same labels. Any other change to its conditions shows as a topic added or reworded.
    for id, standard in STANDARD.compelling.items():
        facts[standard.name] = (edition.conditions[id].describe(),) if id in edition.conditions else ()
    return facts


def items_of(value: object) -> tuple[str, ...]:
    match value:
        case Mapping():
            return tuple(f"{action.title()} ({stat.upper()})" for action, stat in value.items())
        case tuple() | frozenset():
            return tuple(sorted(each.replace("-", " ").title() for each in value))
    return (in_words(value),)


def in_words(value: object) -> str:
    match value:
        case bool():
            return "Yes" if value else "No"
        case Thresholds():
            return f"Inflicted {needs(value.inflict)}; cleansed {needs(value.cleanse)}"
        case str():
            return BREACHES.get(value, value)
    return str(value)
