"""What can be wrong with a Duality System sheet, and what a revision takes away from one."""

from collections.abc import Iterator

from rules.common.lines import plural
from rules.common.state import Settings
from rules.duality.sheet import FOCUSES, LOWEST_BASE, REWARDS, Sheet
from rules.names import key
from rules.problems import Problem, name_problems


def problems(sheet: Sheet) -> Iterator[Problem]:
    if not sheet.name.strip():
        yield Problem("error", "name", "Give the character a name.")
    if (count := len(sheet.focus_list)) != FOCUSES:
        yield Problem("error", "focuses", f"A character has {FOCUSES} Focuses, and this has {count}.", "focuses")
    yield from name_problems([focus.name for focus in sheet.focus_list], "focuses", "Focus", "focuses")
    for place, focus in enumerate(sheet.focus_list):
        if not LOWEST_BASE <= focus.base <= sheet.highest_base:
            message = f"With a d{sheet.die}, the Base of {focus.name} is from {LOWEST_BASE} to {sheet.highest_base}."
            yield Problem("error", f"focuses.{place}.base", message, "focuses")
    yield from name_problems([interest.name for interest in sheet.interest_list], "interests", "Interest", "interests")
    for place, interest in enumerate(sheet.interest_list):
        if key(interest.name) == REWARDS:
            message = "“Rewards” names the Keymaster's Tippers. Call this Interest something else."
            yield Problem("error", f"interests.{place}.name", message, "interests")
        if interest.uses < 0:
            yield Problem("error", f"interests.{place}.uses", "Uses cannot be below 0.", "interests")


def why_not_suited(sheet: Sheet, settings: Settings) -> str:
    if sheet.die == settings.die:
        return ""
    return (
        f"{sheet.name}'s sheet is for a d{sheet.die} and this encounter uses a d{settings.die}. "
        "The two must agree, so change the die on the sheet."
    )


def losses(approved: Sheet, revised: Sheet) -> Iterator[str]:
    if approved.die != revised.die:
        yield f"The die changes from d{approved.die} to d{revised.die}."
    bases = {key(focus.name): focus.base for focus in revised.focus_list}
    for focus in approved.focus_list:
        if key(focus.name) not in bases:
            yield f"The Focus {focus.name} is gone or renamed."
        elif (base := bases[key(focus.name)]) != focus.base:
            yield f"The Base of {focus.name} changes from {focus.base} to {base}."
    uses = {key(interest.name): interest.uses for interest in revised.interest_list}
    for interest in approved.interest_list:
        if (left := uses.get(key(interest.name), 0)) < interest.uses:
            yield f"{interest.name} drops from {plural(interest.uses, 'use')} to {left}."
