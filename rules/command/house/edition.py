"""The edition that house rules come to."""

from dataclasses import replace
from typing import Any

from msgspec import structs

from rules.command.behaviour import behaviours_of
from rules.command.books.traversal import with_commands
from rules.command.commands import Command, Homebrew
from rules.command.conditions import STANDARD, Condition, Conditions
from rules.command.descriptions import describe_behaviour
from rules.command.editions import ALWAYS, V1_1, V1_4, Edition, HomebrewProperty, Thresholds
from rules.command.house.changes import (
    NAMED,
    HouseChanges,
    HouseProperty,
    HouseProvision,
    HouseThresholds,
    Repriced,
    with_conditions_renamed,
)
from rules.command.house.names import name_faults, new_elements, provision_id
from rules.command.names import mark_id
from rules.command.prices import Prices
from rules.command.provisions import GENERIC, Generic
from rules.command.style_language import Rule, Style
from rules.command.styles.wording import word_rule, word_stylish
from rules.command.terms import Action, Stat, id_for
from rules.names import name_key

# The changes that are fields of `Edition` as they stand.
PLAIN = (
    "hp",
    "ip",
    "posts_per_advancement",
    "affinity",
    "cooldown_die",
    "modifier_cap",
    "breach",
    "guard_strips",
    "covers_harmless_attacks",
    "essential_varies",
    "mirage_slots",
    "invokes_marks",
    "free_affinity",
    "provision_die_advancement",
    "styles_add_properties",
    "rolls_may_repeat_effect",
)
COMPULSIONS = {"whole_turn": STANDARD, "one_action": V1_4.conditions}


def settings_of(edition: Edition) -> dict[str, Any]:
    """Its value for each change that is one number or one switch."""
    conditions = edition.conditions
    return {name: getattr(edition, name) for name in PLAIN} | {
        "dot": conditions["dot"].drains,
        "regen": conditions["regen"].heals,
        "command_cp": edition.prices.command_cp,
        "compulsion": next(name for name, each in COMPULSIONS.items() if each["panic"] == conditions["panic"]),
    }


def with_ids(changes: HouseChanges) -> HouseChanges:
    """A rule or a property may call a condition by its name."""
    own = {name_key(each.name): id_for(each.name) for each in changes.conditions if id_for(each.name)}
    return with_conditions_renamed(changes, own | {name_key(each.name): id for id, each in STANDARD.items()})


def well_named(changes: HouseChanges) -> HouseChanges:
    """So that a draft with errors has an edition too, and its own menus can offer what it adds."""
    faults = name_faults(changes)
    lists: dict[str, Any] = {
        field: tuple(each for at, each in enumerate(getattr(changes, field)) if f"changes.{field}.{at}" not in faults)
        for field in NAMED
    }
    elements = tuple(id for path, id in new_elements(changes).items() if path not in faults)
    return structs.replace(changes, elements=elements, **lists)


def house_edition(base: Edition, changes: HouseChanges, id: str, name: str) -> Edition:
    """It judges no name, so a word that a later release takes up cannot alter a published version."""
    changes = with_ids(changes)
    given = {field: value for field in PLAIN if (value := getattr(changes, field)) is not None}
    actions = actions_of(base, changes)
    evades = base.raid_evades if changes.raid_evades is None else frozenset(changes.raid_evades)
    marks = {mark_id(each.name): each.text.strip() for each in changes.marks}
    edition = replace(
        base,
        id=id,
        name=name,
        actions=actions,
        raid_evades=frozenset(action for action in actions if action in evades),
        weak=thresholds_of(base.weak, changes.weak),
        resistant=thresholds_of(base.resistant, changes.resistant),
        conditions=conditions_of(base, changes),
        prices=prices_of(base.prices, changes),
        marks=tuple(dict.fromkeys((*base.marks, *marks))),
        mark_meanings={**marks, **base.mark_meanings} | {mark: text for mark, text in marks.items() if text},
        **given | {"breach": breach_of(base, changes)},
    )
    # What follows is worded in the terms of what came before it.
    edition = replace(edition, conditions=summarised(edition))
    homebrew = {Homebrew(each.name).kind: property_of(each, edition) for each in changes.homebrew}
    return with_provisions(replace(edition, homebrew=homebrew), changes)


def breach_of(base: Edition, changes: HouseChanges) -> str:
    if changes.breach:
        return changes.breach
    stat = changes.actions.get("breach")
    return "none" if stat == "none" else V1_4.breach if stat and base.breach == "none" else base.breach


def actions_of(base: Edition, changes: HouseChanges) -> dict[Action, Stat]:
    """Only Breach and Counterattack can go, as they do between editions."""
    actions = {**base.actions, "breach": base.actions.get("breach", V1_1.actions["breach"])}
    for action, stat in changes.actions.items():
        if stat != "none":
            actions[action] = stat
        elif action == "counterattack":
            actions.pop(action, None)
    if breach_of(base, changes) == "none":
        del actions["breach"]
    return actions


def thresholds_of(base: Thresholds, changed: HouseThresholds) -> Thresholds:
    given = {name: ALWAYS if value == "always" else value for name, value in structs.asdict(changed).items() if value}
    return replace(base, **given)


def conditions_of(base: Edition, changes: HouseChanges) -> Conditions:
    had = base.conditions
    changed = [
        Condition(id_for(each.name), each.name.strip(), each.kind, each.text.strip(), rules=each.rules)
        for each in changes.conditions
    ]
    if changes.dot is not None:
        changed.append(replace(had["dot"], drains=changes.dot))
    if changes.regen is not None:
        changed.append(replace(had["regen"], heals=changes.regen))
    if changes.cooldown_die:
        summary = had["chant"].summary.replace(f"d{base.cooldown_die}", f"d{changes.cooldown_die}")
        changed.append(replace(had["chant"], summary=summary))
    if changes.compulsion:
        changed += COMPULSIONS[changes.compulsion].compelling.values()
    return had.including(*changed, elements=tuple(new_elements(changes).values()))


def summarised(edition: Edition) -> Conditions:
    """A condition with no words of its own is summed up by its rules."""
    silent = (each for each in edition.conditions.values() if not each.summary)
    return edition.conditions.including(
        *(
            replace(each, summary=" ".join(word_rule(rule, Style(), edition, "condition") for rule in each.rules))
            for each in silent
        )
    )


def prices_of(base: Prices, changes: HouseChanges) -> Prices:
    own = {Homebrew(each.name).kind: each for each in changes.homebrew}
    changed: dict[str, Repriced | HouseProperty] = dict((*changes.properties.items(), *own.items()))
    return Prices(
        {**base.of, **{kind: each.price for kind, each in changed.items() if each.price is not None}},
        {**base.most, **{kind: each.most for kind, each in changed.items() if each.most is not None}},
        base.mastered_only | {kind for kind, each in own.items() if each.mastered_only},
        changes.command_cp or base.command_cp,
    )


def property_of(made: HouseProperty, edition: Edition) -> HomebrewProperty:
    name, text = made.name.strip(), made.text.strip()
    rules = made.rules or (Rule(when="acted", do="remind", text=text),)
    return HomebrewProperty(
        name,
        " ".join(filter(None, (text, word_stylish(made.rules, Style(), edition)))),
        tuple(structs.replace(rule, name=rule.name or name) for rule in rules),
    )


def with_provisions(edition: Edition, changes: HouseChanges) -> Edition:
    removed = set(map(provision_id, changes.removed_provisions))
    own = {}
    for each in changes.provisions:
        id, generic = provision_id(each.name), generic_of(each, edition)
        if generic.command and id in GENERIC and not GENERIC[id].command:
            # Fights play a Tent and a Phoenix Down by their ids, and this is neither any more.
            removed.add(id)
            id = f"own-{id}"
        own[id] = generic
    ids = dict.fromkeys((*(id for id in edition.provisions if id not in removed), *own))
    return replace(edition, provisions=tuple(ids), provision_records={**GENERIC, **own})


def command_of(made: HouseProvision) -> Command | None:
    """None for a Tent or a Phoenix Down that stays one."""
    usual = GENERIC.get(provision_id(made.name))
    if usual and not made.properties:
        return usual.command and structs.replace(usual.command, element=made.element)
    command = Command(name=usual.name if usual else made.name, element=made.element, properties=made.properties)
    # A command that it grants needs a stat, and the provision itself has none.
    return structs.replace(
        with_commands(command, lambda each: structs.replace(each, stat=each.stat or "str")), stat=None
    )


def generic_of(made: HouseProvision, edition: Edition) -> Generic:
    usual, command = GENERIC.get(provision_id(made.name)), command_of(made)
    if usual and command == usual.command:
        generic = usual
    else:
        assert command
        generic = Generic(command.name, edition.prices.cp(command), "", command)
    text = generic.text
    if command and (made.amount is not None or not text):
        modes = (
            each if made.amount is None else each.fixed_at(made.amount) for each in behaviours_of(command, edition)
        )
        text = " Or instead: ".join(describe_behaviour(command, each, edition, None) for each in modes)
        text += " You Charge too." * generic.charges_user
    return structs.replace(
        generic,
        ip=generic.ip if made.ip is None else made.ip,
        text=f"{text} {made.flavour}".strip(),
        amount=made.amount,
    )
