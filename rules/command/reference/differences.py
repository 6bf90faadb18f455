"""How one edition differs from another, in sentences. House rules are read and marked by these."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.command.conditions import STANDARD, Condition
from rules.command.editions import Edition
from rules.command.names import mark_name
from rules.command.prices import how_often
from rules.command.reference.conditions import rule_sentences
from rules.command.reference.facts import LABELS, items_of

# The topic that lists them all.
OVERVIEW = "house-rules"
# Where the reference explains each field that is one value.
TOPICS = {
    "hp": "stats",
    "ip": "stats",
    "posts_per_advancement": "advancements",
    "affinity": "affinities",
    "cooldown_die": "cooldown",
    "modifier_cap": "caps",
    "raid_evades": "raid",
    "breach": "breach",
    "guard_strips": "guard",
    "covers_harmless_attacks": "cover",
    "weak": "affinities",
    "resistant": "affinities",
    "essential_varies": "essential",
    "mirage_slots": "mirage",
    "invokes_marks": "marks",
    "free_affinity": "affinities",
    "provision_die_advancement": "advancements",
    "styles_add_properties": "styles",
    "rolls_may_repeat_effect": "commands",
}


class Change(NamedTuple):
    """`topics` are the pages of the reference that it belongs on, the nearest first."""

    text: str
    topics: tuple[str, ...]


def differences(before: Edition, after: Edition) -> list[Change]:
    changes = list(settings(before, after))
    for noun, overview, said in (
        ("basic action", "actions", actions),
        ("element", "affinities", elements),
        ("condition", "conditions", conditions),
        ("provision", "provisions", provisions),
        ("property", "commands", properties),
        ("Mark", "marks", marks),
    ):
        changes += entries(noun, overview, said(before), said(after))
    return changes


def settings(before: Edition, after: Edition) -> Iterator[Change]:
    for field, topic in TOPICS.items():
        was, now = (", ".join(items_of(getattr(each, field))) or "Nothing" for each in (before, after))
        if was != now:
            yield Change(f"{LABELS[field]}: {now}. Before: {was}.", (topic,))
    if (cap := after.prices.command_cp) != before.prices.command_cp:
        yield Change(f"CP that a plain command may spend: {cap}. Before: {before.prices.command_cp}.", ("commands",))


# For each name, the id of its own topic and what it does.
Said = Mapping[str, tuple[str, str]]


def entries(noun: str, overview: str, before: Said, after: Said) -> Iterator[Change]:
    for name, (topic, text) in after.items():
        if name not in before:
            yield Change(f"New {noun}: {name}. {text}".strip(), (topic, overview))
        elif before[name][1] != text:
            yield Change(f"{name}: {text} Before: {before[name][1]}", (topic, overview))
    yield from (Change(f"The {noun} “{name}” is taken out.", (overview,)) for name in before if name not in after)


def actions(edition: Edition) -> Said:
    return {action.title(): (action, f"It rolls {stat.upper()}.") for action, stat in edition.actions.items()}


def elements(edition: Edition) -> Said:
    return {element.title(): ("affinities", "") for element in edition.elements}


def conditions(edition: Edition) -> Said:
    def said(each: Condition) -> str:
        own = f"It is {each.kind}." * (each.id not in STANDARD)
        return " ".join(filter(None, (own, each.describe(), *rule_sentences(each, edition))))

    return {each.name: (id, said(each)) for id, each in edition.conditions.items()}


def provisions(edition: Edition) -> Said:
    return {each.name: (id, f"{each.text} It costs {each.ip} IP.") for id, each in edition.generics.items()}


def properties(edition: Edition) -> Said:
    def said(kind: str) -> str:
        prices, own = edition.prices, edition.homebrew.get(kind)
        if (most := prices.most.get(kind)) == 0:
            return "Nobody may take it."
        limit = f", {how_often(most)} at most" if most else ""
        text = f"It costs {prices.of[kind]} CP{limit}."
        return f"{own.text} {text}{' Mastered only.' * (kind in prices.mastered_only)}" if own else text

    names = {kind: each.name for kind, each in edition.homebrew.items()}
    return {names.get(kind) or kind.title(): (kind, said(kind)) for kind in edition.prices.of}


def marks(edition: Edition) -> Said:
    meanings = {mark: edition.mark_meanings[mark].rstrip(".") for mark in edition.marks}
    return {mark_name(mark): ("marks", text and f"{text}.") for mark, text in meanings.items()}
