"""Whether house rules can be played. Their balance is the house's own affair."""

from rules.command.behaviour import behaviours_of
from rules.command.books.checks.commands import CommandCheck
from rules.command.books.totals import npc_fighter
from rules.command.books.traversal import every_command
from rules.command.editions import Edition
from rules.command.fighter import Npc
from rules.command.house.changes import House, HouseChanges, HouseProvision, rules_in
from rules.command.house.edition import command_of, with_ids
from rules.command.house.names import name_faults, new_elements, provision_id
from rules.command.provisions import GENERIC
from rules.command.style_language import Style
from rules.command.styles.faults import faults_in
from rules.house import LONGEST_NAME
from rules.problems import Findings

# A fight plays only the first of each of these, so a second would be CP spent on nothing.
ONCE_AT_MOST = ("essential", "lingering", "resonant", "versatile")


def check_house(house: House, edition: Edition) -> Findings:
    found, changes = Findings(), with_ids(house.changes)
    if not 0 < len(house.name.strip()) <= LONGEST_NAME:
        found.error("name", f"Give these rules a name, of at most {LONGEST_NAME} characters.")
    for path, message in name_faults(changes).items():
        found.error(path if path.startswith("changes.elements") else f"{path}.name", message)
    for place, name in enumerate(changes.elements):
        if name.strip() and (path := f"changes.elements.{place}") not in new_elements(changes):
            found.hint(path, f"{name.strip()} is an element already, so this adds nothing.", "affinities")
    check_switches(changes, found)
    for field in ("conditions", "homebrew"):
        for place, each in enumerate(getattr(changes, field)):
            if not each.rules and not each.text.strip():
                found.error(f"changes.{field}.{place}.text", "Say what it does, or add a rule.")
    for path, rule, home in rules_in(changes):
        for field, message in faults_in(rule, Style(), home, edition):
            found.error(f"{path}.{field}", message, "style-rules")
    for place, each in enumerate(changes.provisions):
        check_provision(each, edition, f"changes.provisions.{place}", found)
    for name in changes.removed_provisions:
        if provision_id(name) not in GENERIC:
            found.error(
                "changes.removed_provisions", f"The rulebook has no provision “{name}” to remove.", "provisions"
            )
        elif provision_id(name) in {provision_id(each.name) for each in changes.provisions}:
            message = f"{GENERIC[provision_id(name)].name} is both changed and taken out. Keep one of the two."
            found.error("changes.removed_provisions", message, "provisions")
    return found


def check_switches(changes: HouseChanges, found: Findings) -> None:
    for action, stat in changes.actions.items():
        if stat == "none" and action not in ("breach", "counterattack"):
            message = f"Every edition has {action.title()}, and it cannot be taken out. Choose its stat."
            found.error(f"changes.actions.{action}", message, "actions")
    stat_given = changes.actions.get("breach")
    if stat_given and changes.breach and (stat_given == "none") != (changes.breach == "none"):
        found.error("changes.breach", "Breach is both in the game and taken out of it. Keep one of the two.", "actions")
    for kind, each in changes.properties.items():
        if kind in ONCE_AT_MOST and (each.most or 0) > 1:
            message = f"A second {kind.title()} would do nothing. Allow it once, or not at all."
            found.error(f"changes.properties.{kind}.most", message, kind)


def check_provision(made: HouseProvision, edition: Edition, path: str, found: Findings) -> None:
    command = command_of(made)
    if command and not command.properties:
        found.error(f"{path}.properties", "It does nothing yet. Add a property.", "provisions")
    elif command:
        CommandCheck(edition, npc_fighter(Npc(), edition), found, bound=False).command(command, path, provision=True)
        for at, each in every_command(command, path):
            if at != path and not each.name:
                found.error(f"{at}.name", "This has no name. Give it one.", "commands")
    if made.amount is not None and not (command and any(each.rolls for each in behaviours_of(command, edition))):
        message = "A fixed amount needs a property that rolls dice, such as Healing. Add one, or clear the amount."
        found.error(f"{path}.amount", message, "provisions")
